import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import * as z from 'zod';
import type { Files } from '../../base/files';
import { formatJson, parseJson } from '../../formats/json';
import { pitchUnits } from '../contours/pitch-scale';
import { extractionSchema } from './extraction';

const audioSchema = z
  .string()
  .optional()
  .describe('The folder of recordings and TextGrids, relative to this file.');

const ownSettingsSchema = z.looseObject({
  audio: audioSchema,
  textGrids: z
    .string()
    .optional()
    .describe('The subfolder of "audio" whose TextGrids count, if a recording has several.'),
  tiers: z.array(z.string()).optional().describe('The tiers that the rows were made from.'),
  extract: extractionSchema.optional(),
  pitchUnit: z
    .enum(pitchUnits)
    .optional()
    .describe(
      'The unit of the f0 column. "normalised" is 20 to a semitone, as Tunemap and ProsoBeast write it.',
    ),
});

/** tunemap.json, which serves every corpus in its folder. Keys that it does not know are kept. */
export const settingsFileSchema = z.looseObject({
  version: z.literal(1).default(1).describe('The version of this format.'),
  audio: audioSchema,
  textGridCopies: z
    .boolean()
    .optional()
    .describe("Whether the TextGrids in this folder are copies, which give way to a recording's own."),
  corpora: z
    .record(z.string(), ownSettingsSchema)
    .optional()
    .describe('The settings of each corpus in this folder, by its file name.'),
});

export type CorpusSettings = z.infer<typeof ownSettingsSchema>;

export function settingsPath(corpusPath: string): string {
  return join(dirname(corpusPath), 'tunemap.json');
}

export async function readCorpusSettings(files: Files, corpusPath: string): Promise<CorpusSettings> {
  const { audio, corpora } = await readSettingsFile(files, corpusPath);
  return { audio, ...corpora?.[entryName(corpusPath)] };
}

/**
 * The last place to look for a corpus that names no folder, such as a copy made for a second opinion: the
 * folder that all the other corpora here use.
 */
export async function neighboursAudio(files: Files, corpusPath: string): Promise<string | undefined> {
  const { corpora = {} } = await readSettingsFile(files, corpusPath);
  const folders = new Set(Object.values(corpora).flatMap(({ audio }) => audio ?? []));
  return folders.size === 1 ? [...folders][0] : undefined;
}

/** The corpora in the folder `home` that tunemap.json there gives `folder` as their recordings. */
export async function corporaOf(files: Files, home: string, folder: string): Promise<string[]> {
  const { audio = '.', corpora = {} } = await readSettingsFile(files, join(home, '*'));
  return Object.entries(corpora).flatMap(([name, own]) =>
    resolve(home, own.audio ?? audio) === resolve(folder) ? join(home, basename(name)) : [],
  );
}

/** Changes what is given, for this corpus alone. */
export async function saveCorpusSettings(
  files: Files,
  corpusPath: string,
  changes: CorpusSettings,
): Promise<void> {
  const { corpora, ...others } = await readSettingsFile(files, corpusPath);
  const own = { ...corpora?.[entryName(corpusPath)], ...changes };
  const settings = { ...others, corpora: { ...corpora, [entryName(corpusPath)]: own } };
  await files.write(settingsPath(corpusPath), formatJson(settings));
}

export async function holdsTextGridCopies(files: Files, folder: string): Promise<boolean> {
  return (await readSettingsFile(files, join(folder, '*'))).textGridCopies === true;
}

export async function markTextGridCopies(files: Files, folder: string): Promise<void> {
  const settings = { ...(await readSettingsFile(files, join(folder, '*'))), textGridCopies: true };
  await files.write(settingsPath(join(folder, '*')), formatJson(settings));
}

/** As tunemap.json holds it: from the corpus's folder and with `/`, so that it works in every clone. */
export function storedPath(corpusPath: string, path: string): string {
  const steps = relative(dirname(resolve(corpusPath)), resolve(path));
  return isAbsolute(steps) ? steps : steps.replaceAll('\\', '/') || '.';
}

function entryName(corpusPath: string): string {
  return basename(corpusPath).normalize();
}

async function readSettingsFile(
  files: Files,
  corpusPath: string,
): Promise<z.infer<typeof settingsFileSchema>> {
  const path = settingsPath(corpusPath);
  return (await files.stat(path))
    ? parseJson(await files.read(path), path, settingsFileSchema)
    : { version: 1 };
}
