// The file of every trained model: one header, and then what the analysis that made it needs.
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { version as programVersion } from '../../package.json';
import { InputError, isInputError } from '../base/errors';
import type { Files } from '../base/files';
import { hashOf } from '../base/hash';
import type { PlannedOutput } from '../base/outputs';
import { describeIssues } from '../formats/json';
import { decodeText } from '../formats/text';
import { formatWeights } from '../formats/weights';

const formatVersion = 2;

/** The commands that make each kind, in the editor and on the command line. */
const makers = {
  classifier: { title: 'Learn This Column from Audio', command: 'train' },
  accents: { title: 'Label Accents and Boundaries', command: 'accents train' },
  arousal: { title: 'Train the Arousal Model', command: 'triage train' },
  'word-prosody': { title: 'Model Prosody in Context', command: 'context train' },
};

export type ModelKind = keyof typeof makers;

export interface TrainingRecord {
  seed: number;
  /** The hash of the features and labels that were learnt from. */
  madeFrom: string;
}

/** The editor adds `bytes` for a model that has not been saved. */
export interface ModelSource {
  path: string;
  bytes?: Uint8Array;
}

export interface ModelFile {
  path: string;
  kind: ModelKind;
  /** Follows from the content, and not from the file's name or layout. */
  id: string;
  /** Version 1 has no record of its id, and passes for unchanged. */
  isUnchanged: boolean;
  fields: Record<string, unknown>;
}

export function formatModel(kind: ModelKind, body: object, record: TrainingRecord): string {
  const header = { version: formatVersion, kind, program: `Tunemap ${programVersion}`, ...record };
  const text = formatWeights({ ...header, ...body });
  return `${text.slice(0, -1)},"id":"${idOf(text)}"}\n`;
}

/** Where a model is to be saved. Add `content` to write it. */
export function modelOutput(path: string): PlannedOutput {
  return { path, isUnchanged: (bytes) => parseModelFile(bytes, path)?.isUnchanged ?? false };
}

/** Refuses a file of any other kind. */
export async function openModel(
  files: Files,
  { path, bytes }: ModelSource,
  ...kinds: ModelKind[]
): Promise<ModelFile> {
  const file = parseModelFile(bytes ?? (await files.read(path)), path);
  if (!file || !kinds.includes(file.kind)) throw wrongModel(path, file?.kind, kinds[0]);
  return file;
}

export function parseModel<Body>({ path, fields }: ModelFile, schema: z.ZodType<Body>): Body {
  const parsed = schema.safeParse(fields, {
    error: ({ input }) => (input === undefined ? 'missing' : undefined),
  });
  if (parsed.success) return parsed.data;
  throw new InputError(`${path} cannot be used. ${describeIssues(parsed.error)} Train it again.`);
}

export function wrongModel(path: string, found: ModelKind | undefined, wanted: ModelKind): InputError {
  const explain = (nameOf: (kind: ModelKind) => string): string =>
    `${path} ${found ? `is a model from "${nameOf(found)}"` : 'is not a Tunemap model, or is damaged'}. This needs one from "${nameOf(wanted)}".`;
  return new InputError(
    explain((kind) => makers[kind].title),
    { commandLine: explain((kind) => `tunemap ${makers[kind].command}`) },
  );
}

/** For a model whose input differs in size from what is measured today. */
export function otherFeatures(): InputError {
  return new InputError(
    'The model was trained on other features than this version of Tunemap has. Train it again.',
  );
}

/** The model that a corpus was filled by: at `path` or, once renamed or moved, below its or the corpus's folder. */
export async function findModel(
  files: Files,
  { path, corpusPath }: { path: string; corpusPath: string },
  isWanted: (file: ModelFile) => boolean,
): Promise<ModelFile | undefined> {
  const wantedAt = async (candidate: string): Promise<ModelFile | undefined> => {
    if (!(await startsAsModel(files, candidate))) return undefined;
    const file = parseModelFile(await files.read(candidate), candidate);
    return file && isWanted(file) ? file : undefined;
  };
  const inPlace = await wantedAt(path).catch(undefinedIfUnreadable);
  if (inPlace) return inPlace;
  for (const folder of new Set([dirname(corpusPath), dirname(path)])) {
    for (const name of (await files.list(folder).catch(undefinedIfUnreadable)) ?? []) {
      const moved = /\.json$/i.test(name) && (await wantedAt(join(folder, name)).catch(() => undefined));
      if (moved) return moved;
    }
  }
  return undefined;
}

function undefinedIfUnreadable(error: unknown): undefined {
  if (!isInputError(error)) throw error;
}

async function startsAsModel(files: Files, path: string): Promise<boolean> {
  const source = await files.open(path);
  return /^\s*\{/.test(decodeText(await source.read(0, 64).finally(() => source.close())));
}

/** The letter keeps a spreadsheet from taking it for a number. */
const idOf = (text: string): string => `m${hashOf(text).slice(0, 11)}`;

const headerSchema = z.looseObject({ version: z.number() });

/** Undefined for a file that is no model. */
function parseModelFile(bytes: Uint8Array, path: string): ModelFile | undefined {
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(decodeText(bytes)) as typeof fields;
  } catch {
    return undefined;
  }
  const version = headerSchema.safeParse(fields).data?.version;
  const kind = version === 1 ? kindOfVersion1(fields) : keysOf(makers).find((name) => name === fields?.kind);
  if (version === undefined || kind === undefined) return undefined;
  if (version > formatVersion)
    throw new InputError(`${path} is from a later version of Tunemap. Update Tunemap to use it.`);
  const id = idOf(JSON.stringify({ ...fields, id: undefined }));
  return { path, kind, id, isUnchanged: version === 1 || id === fields.id, fields };
}

const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as Key[];

/** Version 1 had the same bodies, under four different headers. */
function kindOfVersion1({ model, kind, method, target }: Record<string, unknown>): ModelKind | undefined {
  if (model === 'accents') return 'accents';
  if (kind === 'context') return 'word-prosody';
  if (typeof method !== 'string') return undefined;
  if (target !== undefined) return 'classifier';
  return /(svm|ranker)$/.test(method) ? 'arousal' : undefined;
}
