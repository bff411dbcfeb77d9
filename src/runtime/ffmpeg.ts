// The decoders for AAC and video on npm are GPL, so the user's own ffmpeg reads them. It writes a lossless
// copy once, because such files often give no length, and seeking in them is not exact.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../base/errors';
import { limits } from '../base/limits';
import { cacheFolder } from './cache';

/** Leaves out playlists, which would let a stranger's file make ffmpeg read other files. */
const containers =
  'mov,matroska,avi,asf,mpeg,mpegts,flv,ogg,aac,ac3,amr,au,caf,w64,wav,aiff,nistsphere,wv,ape,gsm,voc,rm,dss,nsp,mxf';
const keptBytes = 2e9;
/** A copy that was read this lately may belong to a job that is still running. */
const inUseMs = 600_000;

let tidiedAtMs = -Infinity;

const installers: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install ffmpeg',
  win32: 'winget install ffmpeg',
};

/** The path of a FLAC file in the cache that holds the first sound track of a file. */
export async function convertedCopy(path: string, contentHash: string): Promise<string> {
  const folder = resolve(cacheFolder(), 'converted');
  const copy = join(folder, `${contentHash}.flac`);
  if (await markUsed(copy)) return copy;

  await mkdir(folder, { recursive: true, mode: 0o700 });
  await removeLeastUsed(folder);
  const unfinished = join(folder, `${randomUUID()}.tmp`);
  try {
    await runFfmpeg(path, unfinished, folder);
    // Another thread may have finished the same copy, and Windows does not replace an open file.
    if (!(await markUsed(copy))) await rename(unfinished, copy);
  } finally {
    await rm(unfinished, { force: true });
  }
  return copy;
}

/** False if there is no such file. */
function markUsed(copy: string): Promise<boolean> {
  return utimes(copy, new Date(), new Date()).then(
    () => true,
    () => false,
  );
}

async function runFfmpeg(path: string, out: string, folder: string): Promise<void> {
  // prettier-ignore
  const options = [
    '-nostdin', '-loglevel', 'error', '-protocol_whitelist', 'file', '-format_whitelist', containers,
    '-i', `file:${resolve(path)}`, '-map', '0:a:0', '-map_metadata', '-1', '-t', String(3600 * limits.recordingHours + 1),
    // A recorder that drops packets must not pull the rest forward.
    '-af', 'aresample=async=1:min_hard_comp=0.02',
    '-sample_fmt', 's16', '-compression_level', '0', '-f', 'flac', `file:${out}`,
  ];
  try {
    // Windows looks for a program in the working folder first, which must not be a stranger's corpus.
    await promisify(execFile)('ffmpeg', options, { cwd: folder, windowsHide: true });
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${causeOf(error as Failure)}.`, { cause: error });
  }
}

type Failure = NodeJS.ErrnoException & { stderr?: string };

function causeOf({ code, stderr = '', message }: Failure): string {
  if (code === 'ENOENT') {
    const command = installers[process.platform] ?? 'sudo apt install ffmpeg';
    return `this format needs the free program ffmpeg. Install it with "${command}" or from ffmpeg.org, then reopen the editor or terminal`;
  }
  if (stderr.includes('matches no streams')) return 'it has no sound track';
  const [firstLine] = (stderr.trim() || message).split(/\r?\n/);
  return `it is damaged or is not sound. ffmpeg says "${firstLine.replace(/^\[.*?\] |^file:.*: /, '')}"`;
}

async function removeLeastUsed(folder: string): Promise<void> {
  if (Date.now() - tidiedAtMs < inUseMs) return;
  tidiedAtMs = Date.now();
  const copies = await Promise.all(
    (await readdir(folder)).map(async (name) => {
      const { size = 0, mtimeMs = 0 } = (await stat(join(folder, name)).catch(() => undefined)) ?? {};
      return { path: join(folder, name), size, mtimeMs };
    }),
  );
  let bytes = 0;
  for (const { path, size, mtimeMs } of copies.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
    bytes += size;
    if (bytes > keptBytes && Date.now() - mtimeMs > inUseMs)
      await rm(path, { force: true }).catch(() => undefined);
  }
}
