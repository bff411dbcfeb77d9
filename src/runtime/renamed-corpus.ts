// What belongs to a corpus is found by the corpus's name, and stays behind when that changes.
import { readdir, rmdir } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { Files } from '../base/files';
import { labelSetPath, readLabelSet } from '../corpus/labels/label-set';
import { mapsFolder } from '../corpus/maps/files';
import { RecordingIndex } from '../corpus/recordings/recording-index';
import {
  corporaWithSettings,
  moveCorpusSettings,
  saveCorpusSettings,
  readCorpusSettings,
  storedPath,
} from '../corpus/settings/settings';
import { answersPath, answerKinds } from '../corpus/table/answers';
import { loadCorpus } from '../corpus/table/corpus';
import { GitFile } from './git';
import { hasMergeRule, moveMergeRule } from './merge-driver';
import { physicalPath } from './replace';
import { undefinedIfRefused } from './run-git';

interface Leftover {
  /** Completes "its …". */
  what: string;
  /** It serves the whole of the old folder, so the corpus may have been meant to leave it. */
  isShared?: boolean;
  move(): Promise<void>;
}

export interface LeftBehind {
  /** The corpus's former path. */
  from: string;
  /** Such as "settings, maps and merge driver". */
  what: string;
  /** False if the rename is only a guess, or nothing but what the old folder shares stayed behind. */
  isCertain: boolean;
  move(): Promise<void>;
}

/** What a corpus has left under the names that it had before, the latest first. */
export async function findLeftBehind(files: Files, path: string): Promise<LeftBehind[]> {
  const corpusPath = await physicalPath(path);
  const known = await GitFile.at(corpusPath)
    .then(async (file) => (await file.renames()).map(({ from }) => join(file.root, from)))
    .catch(undefinedIfRefused);
  const names = known?.length ? [...new Set(known)] : await guessFormerPath(files, corpusPath);
  const found = await Promise.all(names.map((from) => leftBehindBy(files, from, corpusPath)));
  return found.flatMap((left) => (left ? { ...left, isCertain: left.isCertain && !!known?.length } : []));
}

/** Undefined if there is nothing to move, or another corpus now has the old name. */
export async function leftBehindBy(files: Files, from: string, to: string): Promise<LeftBehind | undefined> {
  if (from.normalize() === to.normalize() || (await isOtherFile(files, from, to))) return undefined;
  const finders = [settings, recordings, maps, answers, labelSet, mergeRule];
  const leftovers = (await Promise.all(finders.map((find) => find(files, from, to)))).flat();
  if (leftovers.length === 0) return undefined;
  return {
    from,
    what: new Intl.ListFormat('en-GB').format(leftovers.map(({ what }) => what)),
    isCertain: leftovers.some(({ isShared }) => !isShared),
    async move() {
      for (const leftover of leftovers) await leftover.move();
    },
  };
}

/** Where git cannot tell: the one name in the folder that has lost its table, if this corpus has nothing. */
async function guessFormerPath(files: Files, path: string): Promise<string[]> {
  const { dir, ext } = parse(path);
  const [names, configured] = await Promise.all([
    readdir(dir).catch((): string[] => []),
    corporaWithSettings(files, path),
  ]);
  const stemOf = (name: string): string => parse(name).name.normalize();
  const mapped = names.filter((name) => name.endsWith('.maps')).map((name) => stemOf(name) + ext);
  const owners = new Map([...mapped, ...configured].map((name) => [stemOf(name), basename(name)]));
  if (owners.has(stemOf(path))) return [];
  for (const name of names) if (/\.([ct]sv|txt)$/i.test(name)) owners.delete(stemOf(name));
  return owners.size === 1 ? [...owners.values()].map((name) => join(dir, name)) : [];
}

/** On Windows and macOS, a name in another case is the same file. */
async function isOtherFile(files: Files, path: string, other: string): Promise<boolean> {
  return (await files.stat(path)) !== undefined && (await physicalPath(path)) !== (await physicalPath(other));
}

async function settings(files: Files, from: string, to: string): Promise<Leftover[]> {
  if (!(await corporaWithSettings(files, from)).includes(basename(from).normalize())) return [];
  return [{ what: 'settings', move: () => moveCorpusSettings(files, from, to) }];
}

async function recordings(files: Files, from: string, to: string): Promise<Leftover[]> {
  if (dirname(from) === dirname(to)) return [];
  const corpus = await loadCorpus(files, { path: to });
  const isFound = async (path: string): Promise<boolean> => {
    const index = await RecordingIndex.ofCorpus(files, path);
    return corpus.rowCount > 0 && (await index.find(corpus.file(0)).catch(undefinedIfRefused)) !== undefined;
  };
  if ((await isFound(to)) || !(await isFound(from))) return [];
  const folder = resolve(dirname(from), (await readCorpusSettings(files, from)).audio ?? '.');
  const move = (): Promise<void> => saveCorpusSettings(files, to, { audio: storedPath(to, folder) });
  return [{ what: 'link to the recordings', move }];
}

async function maps(files: Files, from: string, to: string): Promise<Leftover[]> {
  const [old, own] = [from, to].map(mapsFolder);
  // data.csv and data.tsv share their maps.
  const siblings = ['.csv', '.tsv'].map((ending) =>
    isOtherFile(files, join(dirname(from), parse(from).name + ending), to),
  );
  if (!(await isOtherFile(files, old, own)) || (await Promise.all(siblings)).includes(true)) return [];
  const names = await files.list(old);
  if (names.length === 0) return [];

  async function move(): Promise<void> {
    const stemOf = (name: string): string => name.replace(/\.[^./]*$/, '');
    const taken = new Set(
      ((await files.stat(own)) ? await files.list(own) : []).map((name) => stemOf(name).toLowerCase()),
    );
    for (const name of names) {
      // A map that was made since the rename keeps its name.
      let stem = stemOf(name);
      while (taken.has(stem.toLowerCase())) stem += ' (earlier)';
      await moveFile(files, join(old, name), join(own, stem + name.slice(stemOf(name).length)));
    }
    await rmdir(old).catch(() => undefined);
  }
  return [{ what: 'maps', move }];
}

async function answers(files: Files, from: string, to: string): Promise<Leftover[]> {
  const found = answerKinds.map(async (kind): Promise<Leftover[]> => {
    const [old, own] = [from, to].map((path) => answersPath(path, kind));
    const isLeft = (await files.stat(old)) && !(await files.stat(own));
    return isLeft
      ? [{ what: kind === 'pairs' ? 'compared pairs' : kind, move: () => moveFile(files, old, own) }]
      : [];
  });
  return (await Promise.all(found)).flat();
}

/** Copied, because it serves every corpus in its folder. */
async function labelSet(files: Files, from: string, to: string): Promise<Leftover[]> {
  const [old, own] = [from, to].map(labelSetPath);
  if ((await files.stat(own)) || (await readLabelSet(files, from)).length === 0) return [];
  return [
    { what: 'list of labels', isShared: true, move: async () => files.write(own, await files.read(old)) },
  ];
}

async function mergeRule(files: Files, from: string, to: string): Promise<Leftover[]> {
  return (await hasMergeRule(files, from))
    ? [{ what: 'merge driver', move: () => moveMergeRule(files, from, to) }]
    : [];
}

async function moveFile(files: Files, from: string, to: string): Promise<void> {
  await files.write(to, await files.read(from));
  await files.remove(from);
}
