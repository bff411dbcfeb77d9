import { join } from 'node:path';
import { InputError, messageOf } from '../base/errors';
import type { Cache, Files } from '../base/files';
import {
  DownloadNotAllowedError,
  type FilePart,
  type OnnxSession,
  type Pretrained,
  type PublishedModel,
} from '../base/pretrained';

const partialContent = 206;
const sessions = new Map<string, Promise<OnnxSession>>();

/** The only code in Tunemap that uses the network. */
export function createPretrained(files: Files, cache: Cache): Pretrained {
  return {
    read(model, { modelFolder, allowDownload }, file, part) {
      if (modelFolder !== undefined) return readPart(files, join(modelFolder, file), part);
      return cache.remember(['pretrained', model.repository, model.revision, file, part], () => {
        if (!allowDownload) throw new DownloadNotAllowedError(model.repository, model.megabytes);
        return download(model, file, part);
      });
    },
    open(key, graph) {
      const name = JSON.stringify(key);
      const session = sessions.get(name) ?? graph().then(startSession);
      sessions.set(name, session);
      session.catch(() => sessions.delete(name));
      return session;
    },
  };
}

async function readPart(files: Files, path: string, part?: FilePart): Promise<Uint8Array> {
  if (!part) return files.read(path);
  const source = await files.open(path);
  return source.read(part.offset, part.length).finally(() => source.close());
}

async function download(model: PublishedModel, file: string, part?: FilePart): Promise<Uint8Array> {
  // Hugging Face's own clients take a mirror from the same variable.
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const url = `${hub}/${model.repository}/resolve/${model.revision}/${file}`;
  try {
    const headers = part && { range: `bytes=${part.offset}-${part.offset + part.length - 1}` };
    const response = await fetch(url, { headers });
    // A network's sign-in page must not be kept as the model.
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    if (!response.ok || isPage || (part && response.status !== partialContent)) {
      await response.body?.cancel();
      throw new Error(`the server did not send the file, status ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    const reason = messageOf((error as Error).cause ?? error);
    throw new InputError(
      `Cannot download ${url} (${reason}). Try again, or name a folder that holds the model.`,
    );
  }
}

async function startSession(graph: Uint8Array): Promise<OnnxSession> {
  const { env, InferenceSession, Tensor } = await import('onnxruntime-web');
  // The pool already gives each core a worker.
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(graph).catch((error: unknown) => {
    throw new InputError(`The pretrained model cannot be loaded: ${messageOf(error)}`);
  });
  return {
    inputNames: session.inputNames,
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => {
        return [name, new Tensor(data instanceof Float32Array ? 'float32' : 'int64', data, dims)] as const;
      });
      const { data, dims } = (await session.run(Object.fromEntries(feeds)))[session.outputNames[0]];
      return { data: data as Float32Array, dims };
    },
  };
}
