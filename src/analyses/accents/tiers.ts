import { join, relative } from 'node:path';
import { group } from 'd3-array';
import type { JobContext } from '../../base/job';
import type { Output } from '../../base/outputs';
import { rememberCopies } from '../../corpus/recordings/sources';
import type { CorpusSource } from '../../corpus/table/corpus';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import type { TextGrid, TimeSpan } from '../../formats/praat/textgrid';
import {
  addTier,
  createIntervalTier,
  createPointTier,
  formatTextGrid,
} from '../../formats/praat/write-textgrid';
import type { Skipped } from '../../speech/recording';
import { lagOf, shifted, type TierSource } from '../../speech/tiers';
import { folderOf, readSyllableCorpus } from './corpus';
import { noTone, type ToneKind } from './settings';

export interface TieredSyllable extends TimeSpan, Record<ToneKind, string> {
  source: TierSource & { textGrid: string };
}

const isTone = (label: string): boolean => label !== '' && label !== noTone;

/** Writes the labels of a corpus of syllables into copies of its TextGrids, in the folder `out`. */
export async function writeTiers(
  input: { corpus: CorpusSource; out: string },
  context: JobContext,
): Promise<{ fileCount: number; skipped: Skipped[] }> {
  const { folder } = await folderOf(context.files, input.corpus.path);
  const { syllables, recordings, tones, skipped } = (await readSyllableCorpus(input.corpus, context))
    .syllableSet;
  const labelled = syllables
    .map(({ startSeconds, endSeconds }, index) => ({
      source: recordings[index].source,
      startSeconds,
      endSeconds,
      accent: tones.accent[index],
      boundary: tones.boundary[index],
    }))
    .filter(({ accent, boundary }) => accent + boundary !== '');
  return { fileCount: await copyWithTiers(context, labelled, folder, input.out), skipped };
}

/** Copies each TextGrid from `folder` to the same place in `out`, and gives their number. */
export async function copyWithTiers(
  context: JobContext,
  syllables: readonly TieredSyllable[],
  folder: string,
  out: string,
): Promise<number> {
  const copies: Output[] = [];
  const byTextGrid = group(syllables, ({ source }) => source.textGrid);
  for (const [source, own] of byTextGrid) {
    const grid = await readTextGrid(context.files, source);
    const lagSeconds = await lagOf(context.files, own[0].source, grid);
    const content = formatTextGrid(
      withTiers(
        grid,
        own.map((syllable) => shifted(syllable, lagSeconds)),
      ),
    );
    copies.push({ path: join(out, relative(folder, source)), content });
  }
  const sources = [...byTextGrid.keys()];
  await context.outputs.write(copies, { sources });
  await rememberCopies(context.files, { out, copies: copies.map(({ path }) => path), sources }, [folder]);
  return copies.length;
}

/** An accent spans its syllable, and a boundary is a point at its syllable's end. */
function withTiers(grid: TextGrid, syllables: readonly TieredSyllable[]): TextGrid {
  const accents = syllables.flatMap(({ startSeconds, endSeconds, accent }) =>
    isTone(accent) ? { startSeconds, endSeconds, label: accent } : [],
  );
  const boundaries = syllables.flatMap(({ endSeconds, boundary }) =>
    isTone(boundary) ? { seconds: endSeconds, label: boundary } : [],
  );
  const accented = addTier(grid, createIntervalTier('accents', grid, accents));
  return addTier(accented, createPointTier('boundaries', grid, boundaries));
}
