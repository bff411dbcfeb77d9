import { join } from 'node:path';
import { group, max } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { foldName } from '../../formats/fold-name';
import {
  fileKinds,
  kindNames,
  sharedEnding,
  splitName,
  otherAudioExtensions,
  type FileKind,
  type FileName,
} from './names';
import { sourceChooser, withoutRendered } from './sources';

/** A recording, with the path of each of its files. */
export interface RecordingFiles extends Partial<Record<FileKind, string>> {
  /** For a corpus's `file` cell: the path of its first file, relative to the folder and with `/`. */
  file: string;
  /** `file` without folders or extension. */
  name: string;
  /** Says so if several files could be the same companion. None of them is then given. */
  problem?: string;
}

interface Entry extends FileName {
  file: string;
  /** Of the stem, folded. */
  parts: string[];
}

export interface Family {
  founder: Entry;
  /** Relative paths. More than one of a kind is an ambiguity. */
  members: Partial<Record<FileKind, string[]>>;
}

export function foldedParts(stem: string): string[] {
  return stem.split('/').map(foldName);
}

export function describeAmbiguity(file: string, paths: readonly string[]): string {
  const shown = paths.slice(0, 5).join(', ') + (paths.length > 5 ? ', …' : '');
  return `${file} could mean any of ${paths.length} files: ${shown}. Give its folder and extension, or rename the others.`;
}

/** Sorts relative paths into recordings and their companions, by folded name. */
export function groupFamilies(paths: readonly string[]): Map<string, Family[]> {
  const entries = paths.flatMap((file): Entry[] => {
    const name = splitName(file);
    return name.kind ? [{ ...name, file, parts: foldedParts(name.stem) }] : [];
  });
  const families = new Map<string, Family[]>();
  const homeFolders = new Set<string | undefined>();
  const homeAncestors = new Set<string>();
  const byKind = group(withoutLesserTwins(entries), (entry) => entry.kind);
  for (const kind of fileKinds) {
    const ofKind = byKind.get(kind) ?? [];
    const folders = new Set(ofKind.map(({ parts }) => parts.slice(0, -1).join('/')));
    // `bob/1.TextGrid` is not `anna/1.wav`'s if there is a `bob` with recordings or an `anna` with TextGrids,
    // nor is `bob/grids/1` `anna/wav/1`'s if there are recordings under `bob`.
    const mayLend = ({ parts }: Entry, founder: Entry): boolean =>
      !homeFolders.has(parts.at(-2)) &&
      !homeAncestors.has(parts.slice(0, sharedBeginning(parts, founder.parts) + 1).join('/')) &&
      !(founder.parts.length > 1 && folders.has([...parts.slice(0, -2), founder.parts.at(-2)].join('/')));
    const founders = ofKind.filter((entry) => {
      const namesakes = families.get(entry.parts[entry.parts.length - 1]) ?? [];
      return !adopt(entry, kind, namesakes, mayLend) && kind !== 'transcript';
    });
    for (const founder of founders) {
      const name = founder.parts[founder.parts.length - 1];
      if (!families.has(name)) families.set(name, []);
      families.get(name)?.push({ founder, members: { [kind]: [founder.file] } });
      homeFolders.add(founder.parts.at(-2));
      for (let depth = 1; depth < founder.parts.length; depth++)
        homeAncestors.add(founder.parts.slice(0, depth).join('/'));
    }
  }
  return families;
}

function sharedBeginning(a: readonly string[], b: readonly string[]): number {
  return sharedEnding(a.toReversed(), b.toReversed());
}

export function bestItems<Item>(items: readonly Item[], meritOf: (item: Item) => number): Item[] {
  const most = max(items, meritOf);
  return items.filter((item) => meritOf(item) === most);
}

/** An .m4a that has been converted gives way to the copy, and a .txt to an aligner's .lab. */
function withoutLesserTwins(entries: Entry[]): Entry[] {
  const isLesser = ({ extension }: Entry): boolean =>
    extension === 'txt' || otherAudioExtensions.includes(extension);
  const better = new Set(
    entries.filter((entry) => !isLesser(entry)).map(({ kind, stem }) => `${kind} ${stem}`),
  );
  return entries.filter((entry) => !isLesser(entry) || !better.has(`${entry.kind} ${entry.stem}`));
}

/**
 * Gives a companion to the recording beside it, or else to the one in a parallel folder (`wav/anna/1` for
 * `grids/anna/1`), or else, if `mayLend`, to the nearest of that name (`anna/wav/1` for `anna/grids/1`).
 */
function adopt(
  entry: Entry,
  kind: FileKind,
  namesakes: Family[],
  mayLend: (entry: Entry, founder: Entry) => boolean,
): boolean {
  let owners = namesakes.filter(({ founder }) => founder.stem === entry.stem);
  if (owners.length === 0) {
    const likeness = ({ founder }: Family): number => {
      const shared = sharedEnding(entry.parts, founder.parts);
      return shared === entry.parts.length && shared === founder.parts.length ? Infinity : shared;
    };
    owners = bestItems(bestItems(namesakes, likeness), ({ founder }) =>
      sharedBeginning(entry.parts, founder.parts),
    );
    if (owners.length === 0 || (likeness(owners[0]) < 2 && !mayLend(entry, owners[0].founder))) return false;
    if (new Set(owners.map(({ founder }) => founder.stem)).size > 1) return false;
  }
  for (const { founder, members } of owners) {
    const earlier = members[kind] ?? [];
    if (entry.stem === founder.stem)
      members[kind] = [...earlier.filter((file) => splitName(file).stem === founder.stem), entry.file];
    else if (!earlier.some((file) => splitName(file).stem === founder.stem))
      members[kind] = [...earlier, entry.file];
  }
  return owners.length > 0;
}

/** The recordings in a folder at any depth, in order. One without `audio` has only Praat files. */
export async function listRecordings(files: Files, folder: string): Promise<RecordingFiles[]> {
  return (await listFolder(files, folder)).recordings;
}

/** Also gives the relative path of every file. `textGrids` is the subfolder that counts if several have a TextGrid. */
export async function listFolder(files: Files, folder: string, textGrids?: string) {
  if ((await files.stat(folder))?.isFolder === false)
    throw new InputError(`${folder} is a file, not a folder.`);
  const paths = await withoutRendered(files, folder, await files.list(folder));
  const chooseSource = sourceChooser(files, folder, textGrids);
  const recordings: RecordingFiles[] = [];
  for (const {
    founder: { file, stem },
    members,
  } of [...groupFamilies(paths).values()].flat()) {
    const recording: RecordingFiles = { file, name: stem.slice(stem.lastIndexOf('/') + 1) };
    for (const kind of fileKinds) {
      const all = (members[kind] ?? []).map((member) => join(folder, member));
      const found = kind === 'textGrid' ? await chooseSource(all) : all;
      if (found.length === 1) recording[kind] = found[0];
      if (found.length > 1)
        recording.problem = `${file} has more than one ${kindNames[kind]}: ${members[kind]?.join(', ')}. Keep one, or put it beside the recording.`;
    }
    recordings.push(recording);
  }
  return { paths, recordings: recordings.sort((a, b) => (a.file < b.file ? -1 : 1)) };
}
