import { dirname, join, posix, resolve, sep, win32 } from 'node:path';
import { group } from 'd3-array';
import { FileNotFoundError, InputError, isFolderNotAllowed } from '../../base/errors';
import type { Files } from '../../base/files';
import { describeAmbiguity, foldedParts, groupFamilies, bestItems, type Family } from './list';
import { extensionsOf, kindNames, sharedEnding, splitName, type FileKind } from './names';
import { sourceChooser } from './sources';
import { neighboursAudio, readCorpusSettings } from '../settings/settings';

export { listRecordings, type RecordingFiles } from './list';
export { speakerFinder, type FileKind } from './names';

/** Asking for likely paths is quicker than listing a large folder, up to about this many look-ups. */
const lookUpsBeforeListing = 32;

interface Listing {
  /** The files of each absolute path without extension. */
  byStem: Map<string, string[]>;
  families: Map<string, Family[]>;
}

/**
 * Finds the files that a corpus's `file` cells name, by the rules in docs/recordings.md. It lists folders at
 * most once, so a later file may need a new index; making one costs nothing.
 */
export class RecordingIndex {
  private readonly listings = new Map<string, Promise<Listing>>();
  private readonly sourceChoosers: Map<string, (paths: string[]) => Promise<string[]>>;
  private lookUps = 0;

  /** The folders are absolute, and searched in order. */
  private constructor(
    readonly files: Files,
    readonly folders: string[],
    textGrids?: string,
  ) {
    this.sourceChoosers = new Map(folders.map((folder) => [folder, sourceChooser(files, folder, textGrids)]));
  }

  static async ofCorpus(files: Files, corpusPath: string): Promise<RecordingIndex> {
    const home = dirname(resolve(corpusPath));
    const { audio, textGrids } = await readCorpusSettings(files, corpusPath);
    const folders = audio ? [audio, '.'] : ['.', (await neighboursAudio(files, corpusPath)) ?? '.'];
    return new RecordingIndex(
      files,
      [...new Set(folders.map((folder) => resolve(home, folder.replaceAll('\\', '/'))))],
      textGrids,
    );
  }

  /** Undefined if there is no such file. Throws if there are several. */
  async find(file: string, kind: FileKind = 'audio'): Promise<string | undefined> {
    const path = posix.normalize(file.trim().replaceAll('\\', '/'));
    this.lookUps++;
    let refusal: Error | undefined;
    for (const search of [this.spelledOut, this.spelledLoosely]) {
      for (const folder of this.folders) {
        const all = await search(folder, path, kind).catch((error: unknown) => {
          // The path may be another machine's, with a copy of the file in this corpus.
          if (!isFolderNotAllowed(error) || !win32.isAbsolute(path) || search !== this.spelledOut)
            throw error;
          refusal = error;
          return [];
        });
        const found = (kind === 'textGrid' && (await this.sourceChoosers.get(folder)?.(all))) || all;
        if (found.length > 1) throw new InputError(describeAmbiguity(file, found));
        if (found.length === 1) return found[0];
      }
    }
    if (refusal) throw refusal;
    return undefined;
  }

  async require(file: string, kind: FileKind = 'audio'): Promise<string> {
    const found = await this.find(file, kind);
    if (found) return found;
    const path = file.trim().replaceAll('\\', '/');
    const { stem } = splitName(path);
    const tried = this.folders.flatMap((folder) => placesOf(folder, stem));
    throw new FileNotFoundError(
      `Cannot find the ${kindNames[kind]} of ${file}. Tried ${[...new Set(tried)].join(', ')} with the ending ` +
        `${extensionsOf[kind].map((extension) => `.${extension}`).join(', ')}, and the subfolders of ` +
        `${this.folders.join(' and ')}. If the files are elsewhere, name their folder as "audio" in tunemap.json.`,
    );
  }

  /** The files at the very path, with its own extension or else with one of the kind's. */
  private readonly spelledOut = async (folder: string, path: string, kind: FileKind): Promise<string[]> => {
    const name = splitName(path);
    const places = placesOf(folder, name.stem);
    const isOwnKind =
      name.kind === kind && extensionsOf[kind].some((known) => known.toLowerCase() === name.extension);
    if (isOwnKind) {
      for (const place of places) {
        const found = await this.existing(folder, place, [path.slice(name.stem.length)]);
        if (found.length > 0) return found;
      }
      return [];
    }
    const found = await Promise.all(places.map((place) => this.existing(folder, place, endingsOf[kind])));
    return kind === 'transcript' ? found.flatMap((paths) => paths.slice(0, 1)) : found.flat();
  };

  /** The files anywhere in the folder whose path ends as this one does, in any case or Unicode form. */
  private readonly spelledLoosely = async (
    folder: string,
    path: string,
    kind: FileKind,
  ): Promise<string[]> => {
    const { stem, extension } = splitName(path);
    const parts = foldedParts(stem);
    const namesakes = (await this.listing(folder)).families.get(parts[parts.length - 1]) ?? [];
    const shared = ({ founder }: Family): number => sharedEnding(parts, founder.parts);
    const isAbsolute = win32.isAbsolute(path);
    let matches = namesakes.filter((family) => {
      const own = family.founder.parts;
      return shared(family) >= (isAbsolute ? own.length - (own[0] === 'audio' ? 1 : 0) : parts.length);
    });
    matches = bestItems(matches, shared);
    matches = prefer(matches, ({ founder }) => founder.parts.length === parts.length);
    matches = prefer(matches, ({ founder }) => founder.extension === extension);
    matches = prefer(matches, ({ founder }) => founder.stem.normalize().endsWith(stem.normalize()));
    const members = matches.flatMap((family) => family.members[kind] ?? []);
    // With two recordings of one name, the companion of one of them is a guess too.
    const isGuess = members.length > 0 && new Set(matches.map(({ founder }) => founder.stem)).size > 1;
    return [...new Set(isGuess ? matches.map(({ founder }) => founder.file) : members)].map((member) =>
      join(folder, member),
    );
  };

  private async existing(folder: string, stem: string, endings: string[]): Promise<string[]> {
    const isListed = stem.startsWith(folder + sep) && !stem.includes(`${sep}.`, folder.length);
    if (isListed && this.lookUps > lookUpsBeforeListing) {
      const listed = (await this.listing(folder)).byStem.get(stem);
      return listed ? endings.map((ending) => stem + ending).filter((path) => listed.includes(path)) : [];
    }
    const infos = await Promise.all(endings.map((ending) => this.files.stat(stem + ending)));
    // On macOS and Windows, a.wav and a.WAV are one file.
    const distinct = new Map<string, string>();
    infos.forEach((info, index) => {
      const identity = `${endings[index].toLowerCase()} ${info?.size} ${info?.modifiedMs}`;
      if (info?.isFolder === false && !distinct.has(identity)) distinct.set(identity, stem + endings[index]);
    });
    return [...distinct.values()];
  }

  private listing(folder: string): Promise<Listing> {
    const listing = this.listings.get(folder) ?? listFolder(this.files, folder);
    this.listings.set(folder, listing);
    return listing;
  }
}

const endingsOf = Object.fromEntries(
  Object.entries(extensionsOf).map(([kind, extensions]) => [
    kind,
    [
      ...new Set(
        extensions.flatMap((extension) => [extension, extension.toLowerCase(), extension.toUpperCase()]),
      ),
    ].map((extension) => `.${extension}`),
  ]),
);

function placesOf(folder: string, stem: string): string[] {
  const isBelow = !win32.isAbsolute(stem) && !stem.startsWith('../');
  return isBelow ? [join(folder, stem), join(folder, 'audio', stem)] : [resolve(folder, stem)];
}

function prefer<Item>(items: Item[], isBetter: (item: Item) => boolean): Item[] {
  return items.length > 1 && items.some(isBetter) ? items.filter(isBetter) : items;
}

async function listFolder(files: Files, folder: string): Promise<Listing> {
  const paths = (await files.stat(folder))?.isFolder ? await files.list(folder) : [];
  const byStem = group(
    paths.map((path) => join(folder, path)),
    (path) => splitName(path).stem,
  );
  let families: Listing['families'] | undefined;
  return {
    byStem,
    get families() {
      return (families ??= groupFamilies(paths));
    },
  };
}
