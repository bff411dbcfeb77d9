import { InputError, isInputError } from './errors';
import { defineOptions, type Given } from './options';

/** A model on Hugging Face, fixed at one commit. */
export interface PublishedModel {
  repository: string;
  revision: string;
  /** About how much of it Tunemap downloads. */
  megabytes: number;
}

/** The editor asks for these when a model is first needed. */
export const modelAccessOptions = defineOptions({
  allowDownload: {
    kind: 'switch',
    title: 'Fetch the pretrained model from Hugging Face, if it is not yet here',
    field: 'none',
  },
  modelFolder: {
    kind: 'path',
    path: 'folder',
    title: "A copy of the pretrained model's repository, to use instead",
    field: 'none',
  },
});

/** What the user has agreed to. With neither, only a model that was downloaded before can be used. */
export type ModelAccess = Given<typeof modelAccessOptions>;

export interface FilePart {
  offset: number;
  length: number;
}

export interface Tensor<Data = Float32Array | BigInt64Array> {
  data: Data;
  dims: readonly number[];
}

export interface OnnxSession {
  readonly inputNames: readonly string[];
  /** Gives the graph's first output. */
  run(inputs: Record<string, Tensor>): Promise<Tensor<Float32Array>>;
}

export interface Pretrained {
  /** Read a model's files once in the job before starting tasks, so that they are downloaded once. */
  read(model: PublishedModel, access: ModelAccess, file: string, part?: FilePart): Promise<Uint8Array>;
  /** `graph` gives an ONNX file. It is called once on each thread for each `key`, which is JSON. */
  open(key: readonly unknown[], graph: () => Promise<Uint8Array>): Promise<OnnxSession>;
}

/** Its fields are flat, because nested ones are lost when an error crosses a thread. */
export class DownloadNotAllowedError extends InputError {
  constructor(
    readonly repository: string,
    readonly megabytes: number,
  ) {
    super(`This needs the model ${repository}, which has not been downloaded.`, {
      commandLine: `This needs the model ${repository}. Add --allow-download to fetch it once from Hugging Face (${megabytes} MB), or name a copy with --model-folder.`,
    });
  }
}

export function isDownloadNotAllowed(error: unknown): error is DownloadNotAllowedError {
  return isInputError(error) && 'repository' in error;
}
