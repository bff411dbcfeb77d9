import { max, pairs, sum } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { raggedRow } from '../../numeric/ragged';
import {
  applyCorrections,
  correctionsColumn,
  parseCorrections,
  withoutShifts,
} from '../../signal/pitch/corrections';
import { doubtTitles, findDoubts } from '../../signal/pitch/doubts';
import { surveyRecordings, trackSurveyed } from '../../signal/pitch/recordings';
import { restate } from '../../signal/pitch/restate';
import { sliceTrack, type PitchTrack } from '../../signal/pitch/track';
import type { Voice } from '../../signal/pitch/voice';
import { corpusSources } from './corpus-sources';

export interface DoubtfulRow {
  row: number;
  weight: number;
  reason: string;
}

/** A doubt about less of a contour than this barely moves it on the map. */
const leastWeight = 0.03;
/** Neighbouring stored points can be a syllable apart, so only about an octave is suspicious. */
const storedJumpSemitones = 10;

/** The most doubtful first. `untracked` says why each recording that was not looked at has no track. */
export async function findDoubtfulTracks(
  input: { corpus: CorpusSource },
  context: JobContext,
): Promise<{ rows: DoubtfulRow[]; untracked: string[] }> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const { sources, reasons, isExtracted } = await corpusSources(corpus, context);
  const surveys = await surveyRecordings(sources, context.pool, context.progress);
  const corrections = corpus.texts(correctionsColumn);
  const doubtful = new Map(
    isExtracted ? [] : jumpsInStoredContours(corpus).map((doubt) => [doubt.row, doubt]),
  );

  await Promise.all(
    surveys.map(async (survey, index) => {
      if ('reason' in survey) return void reasons.push(survey.reason);
      const track = await trackSurveyed(survey, context.pool);
      for (const row of sources[index].rows) {
        const stretch = corpus.stretch(row);
        const doubt = judge(stretch ? sliceTrack(track, stretch) : track, corrections[row], survey.voice);
        if (doubt.weight >= leastWeight && !doubtful.has(row)) doubtful.set(row, { row, ...doubt });
      }
    }),
  );
  return {
    rows: [...doubtful.values()].sort((a, b) => b.weight - a.weight || a.row - b.row),
    untracked: reasons,
  };
}

function judge(track: PitchTrack, corrections: string, voice: Voice): Omit<DoubtfulRow, 'row'> {
  try {
    const doubts = findDoubts(
      applyCorrections(track, withoutShifts(restate(track, parseCorrections(corrections)))),
      voice,
    );
    const titles = new Set(doubts.map(({ kind }) => doubtTitles[kind]));
    return {
      weight: sum(doubts, ({ weight }) => weight),
      reason: Array.from(titles, (title) => `${title}.`).join(' '),
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { weight: Infinity, reason: error.message };
  }
}

/** Another program's contours may have errors that our track does not have. They need no recording, and come first. */
function jumpsInStoredContours(corpus: Corpus): DoubtfulRow[] {
  return corpus.files.flatMap((_, row) => {
    const values = raggedRow(corpus.contours.semitones, row).filter(Number.isFinite);
    const step = max(pairs(values, (from, to) => Math.abs(to - from))) ?? 0;
    return step < storedJumpSemitones
      ? []
      : [{ row, weight: step, reason: `The stored contour jumps by ${Math.round(step)} semitones.` }];
  });
}
