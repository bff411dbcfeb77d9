import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../../formats/json';
import { diffCorpora } from '../compare/diff';
import { mergeCorpora, type Merge } from '../compare/merge';
import type { Corpus } from '../table/corpus';
import { mapRecipeSchema } from './files';

/** Which of a stored map's two files a path names, if either. */
export function mapFileKind(path: string): 'places' | 'recipe' | undefined {
  const [, extension] = /\.maps[\\/][^\\/]+\.(csv|json)$/.exec(path) ?? [];
  return extension ? (extension === 'csv' ? 'places' : 'recipe') : undefined;
}

/**
 * Places mean something only among those of the same run, so a map that was made anew is taken whole: ours, if
 * both sides made it. That is the side whose recipe git keeps. Rows that were placed on the same map are merged.
 */
export function mergePlaces(
  base: Corpus | undefined,
  ours: { corpus: Corpus; bytes: Uint8Array },
  theirs: { corpus: Corpus; bytes: Uint8Array },
): Merge {
  const isMadeAnew = ({ corpus }: typeof ours): boolean =>
    !base || diffCorpora(base, corpus).changes.some(({ column }) => column === 'x' || column === 'y');
  if (isMadeAnew(ours)) {
    const notes = isMadeAnew(theirs) ? ['Both sides stored this map. The one that was here stays.'] : [];
    return { bytes: ours.bytes, clashes: [], notes };
  }
  if (isMadeAnew(theirs)) return { bytes: theirs.bytes, clashes: [], notes: [] };
  return { ...mergeCorpora(base, ours.corpus, theirs.corpus), clashes: [] };
}

/** Whether two recipes ask for the same map, whatever their seeds. */
export function isSameRecipe(ours: Uint8Array, theirs: Uint8Array, path: string): boolean {
  const [a, b] = [ours, theirs].map((bytes) => parseJson(bytes, path, mapRecipeSchema));
  return a.method === b.method && isDeepStrictEqual(a.settings, b.settings);
}
