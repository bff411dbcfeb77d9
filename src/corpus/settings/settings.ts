import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Files } from '../../base/files';
import { formatJson, parseJson } from '../../formats/json';
import { decodeText } from '../../formats/text';
import type { CorpusSettings, SettingsFile } from './schema';

export type { CorpusSettings };

/** The settings of a corpus that hold a `storedPath`, each with the section that it is in. */
const pathSettings = [
  ['', 'audio'],
  ['extract', 'meta'],
  ['tones', 'labelMap'],
  ['context', 'model'],
];

export function settingsPath(corpusPath: string): string {
  return join(dirname(corpusPath), 'tunemap.json');
}

export async function readCorpusSettings(files: Files, corpusPath: string): Promise<CorpusSettings> {
  const { audio, corpora } = await readSettingsFile(files, corpusPath);
  return { audio, ...corpora?.[entryName(corpusPath)] };
}

/** Every reading of a corpus asks for it and few store it, so the schema is not loaded for the others. */
export async function readPitchUnit(files: Files, corpusPath: string): Promise<CorpusSettings['pitchUnit']> {
  const path = settingsPath(corpusPath);
  const isNamed = (await files.stat(path)) && decodeText(await files.read(path)).includes('pitchUnit');
  return isNamed ? (await readCorpusSettings(files, corpusPath)).pitchUnit : undefined;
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

/** The names of the corpora beside this one that have settings of their own, whether or not they exist. */
export async function corporaWithSettings(files: Files, corpusPath: string): Promise<string[]> {
  return Object.keys((await readSettingsFile(files, corpusPath)).corpora ?? {});
}

/** Changes what is given, for this corpus alone. */
export function saveCorpusSettings(files: Files, corpusPath: string, changes: CorpusSettings): Promise<void> {
  const name = entryName(corpusPath);
  return changeSettingsFile(files, corpusPath, ({ corpora, ...others }) => ({
    ...others,
    corpora: { ...corpora, [name]: { ...corpora?.[name], ...changes } },
  }));
}

/** Gives a renamed corpus the settings of its old name, apart from any that it has been given since. */
export async function moveCorpusSettings(files: Files, from: string, to: string): Promise<void> {
  const [old, own] = await Promise.all(
    [from, to].map(async (path) => (await readSettingsFile(files, path)).corpora?.[entryName(path)]),
  );
  const moved: Record<string, unknown> = { ...old };
  for (const [section, key] of dirname(from) === dirname(to) ? [] : pathSettings) {
    const holder = (section ? moved[section] : moved) as Record<string, unknown> | undefined;
    const stored = holder?.[key];
    if (!holder || typeof stored !== 'string' || isAbsolute(stored)) continue;
    const path = resolve(dirname(from), stored.replaceAll('\\', '/'));
    // What is no longer at its old place has moved along with the corpus.
    if (await files.stat(path)) holder[key] = storedPath(to, path);
  }
  await saveCorpusSettings(files, to, { ...moved, ...own });
  await changeSettingsFile(files, from, ({ corpora = {}, ...others }) => ({
    ...others,
    corpora: Object.fromEntries(Object.entries(corpora).filter(([name]) => name !== entryName(from))),
  }));
}

export async function holdsTextGridCopies(files: Files, folder: string): Promise<boolean> {
  return (await readSettingsFile(files, join(folder, '*'))).textGridCopies === true;
}

export function markTextGridCopies(files: Files, folder: string): Promise<void> {
  return changeSettingsFile(files, join(folder, '*'), (settings) => ({ ...settings, textGridCopies: true }));
}

export async function readRenderedEndings(files: Files, folder: string): Promise<string[]> {
  return (await readSettingsFile(files, join(folder, '*'))).renderedEndings ?? [];
}

export function saveRenderedEndings(files: Files, folder: string, renderedEndings: string[]): Promise<void> {
  return changeSettingsFile(files, join(folder, '*'), (settings) => ({ ...settings, renderedEndings }));
}

/** As tunemap.json holds it: from the corpus's folder and with `/`, so that it works in every clone. */
export function storedPath(corpusPath: string, path: string): string {
  const steps = relative(dirname(resolve(corpusPath)), resolve(path));
  return isAbsolute(steps) ? steps : steps.replaceAll('\\', '/') || '.';
}

function entryName(corpusPath: string): string {
  return basename(corpusPath).normalize();
}

async function readSettingsFile(files: Files, corpusPath: string): Promise<SettingsFile> {
  const path = settingsPath(corpusPath);
  return parseSettingsFile((await files.stat(path)) && (await files.read(path)), path);
}

function changeSettingsFile(
  files: Files,
  corpusPath: string,
  change: (settings: SettingsFile) => SettingsFile,
): Promise<void> {
  const path = settingsPath(corpusPath);
  return files.update(path, async (bytes, write) => {
    const old = await parseSettingsFile(bytes, path);
    const changed = change(old);
    // The same settings in another order would show as a change in git, and clash with a colleague's.
    if (!bytes || !isDeepStrictEqual(JSON.parse(JSON.stringify(changed)), old))
      await write(formatJson(changed));
  });
}

async function parseSettingsFile(bytes: Uint8Array | undefined, path: string): Promise<SettingsFile> {
  // Loading the schema is a good part of a short command's time, and many corpora have no settings.
  return bytes ? parseJson(bytes, path, (await import('./schema')).settingsFileSchema) : { version: 1 };
}
