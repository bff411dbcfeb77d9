// Tells a folder's recordings and TextGrids from the labelled copies and rendered sounds that Tunemap writes into it.
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Files } from '../../base/files';
import type { FileKind } from './names';
import {
  holdsTextGridCopies,
  markTextGridCopies,
  readRenderedEndings,
  saveRenderedEndings,
} from '../settings/settings';

/** Gives those of one recording's TextGrids that may be its source. `source` is where its corpus last read them. */
export function sourceChooser(files: Files, folder: string, source?: string) {
  const marks = new Map<string, Promise<boolean>>();
  const isAmongCopies = async (path: string): Promise<boolean> => {
    const home = dirname(path);
    if (!isInside(home, folder)) return false;
    const mark = marks.get(home) ?? holdsTextGridCopies(files, home);
    marks.set(home, mark);
    return (await mark) || isAmongCopies(home);
  };
  return async (paths: string[]): Promise<string[]> => {
    if (paths.length < 2) return paths;
    const areCopies = await Promise.all(paths.map(isAmongCopies));
    const originals = areCopies.includes(false) ? paths.filter((_, at) => !areCopies[at]) : paths;
    const known = originals.filter((path) => source !== undefined && isInside(path, join(folder, source)));
    return known.length > 0 ? known : originals;
  };
}

/** The innermost subfolder that holds all the TextGrids, if they have one to themselves. */
export function textGridFolder(
  folder: string,
  recordings: readonly Partial<Record<FileKind, string>>[],
): string | undefined {
  const paths = recordings.flatMap(({ audio, pitch, pitchTier, textGrid }) => {
    const own = audio ?? pitch ?? pitchTier;
    return own && textGrid && dirname(own) !== dirname(textGrid) ? textGrid : [];
  });
  let home = dirname(paths[0] ?? folder);
  for (const path of paths) while (isInside(home, folder) && !isInside(path, home)) home = dirname(home);
  return isInside(home, folder) ? relative(folder, home).replaceAll(sep, '/') : undefined;
}

/**
 * Call after writing `copies` of the `sources` below `out`, so that they are not taken for the TextGrids of the
 * `folders`' recordings. If `out` holds sources too, only its subfolders that hold none are marked.
 */
export async function rememberCopies(
  files: Files,
  { out, copies, sources }: { out: string; copies: readonly string[]; sources: readonly string[] },
  folders: readonly string[],
): Promise<void> {
  const sourceFolders = [...new Set(sources.map((source) => dirname(resolve(source))))];
  const holdsSources = (home: string) => sourceFolders.some((own) => own === home || isInside(own, home));
  const homes = new Set<string>();
  for (let home of new Set(copies.map((copy) => dirname(resolve(copy))))) {
    while (isInside(home, out) && !holdsSources(dirname(home))) home = dirname(home);
    if (!holdsSources(home) && folders.some((folder) => isInside(home, folder))) homes.add(home);
  }
  for (const home of homes) await markTextGridCopies(files, home);
}

/** Call before rendering sounds whose names have these endings to `out`. */
export async function rememberRendered(
  files: Files,
  out: string,
  folder: string,
  endings: string[],
): Promise<void> {
  if (isInside(out, folder)) await saveRenderedEndings(files, out, endings);
}

/** Of the relative `paths` in a folder, those that are not sounds rendered into one of its subfolders. */
export async function withoutRendered(files: Files, folder: string, paths: string[]): Promise<string[]> {
  let kept = paths;
  for (const home of paths
    .filter((path) => path.endsWith('/tunemap.json'))
    .map((path) => posix.dirname(path))) {
    const endings = await readRenderedEndings(files, join(folder, home));
    if (endings.length > 0)
      kept = kept.filter(
        (path) => !path.startsWith(`${home}/`) || !endings.some((end) => path.endsWith(end)),
      );
  }
  return kept;
}

function isInside(path: string, folder: string): boolean {
  const steps = relative(resolve(folder), resolve(path));
  return steps !== '' && steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}
