import { max, pairs, sum } from 'd3-array';
import { orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { raggedRow } from '../../numeric/ragged';
import { doubtTitles, findDoubts } from '../../signal/pitch/doubts';
import { sliceTrack, type PitchTrack } from '../../signal/pitch/track';
import type { Voice } from '../../signal/pitch/voice';
import { CorpusCorrections, storedSpeakers, surveyCorpus } from '../../speech/corpus';
import { trackWithin } from '../../speech/tracks';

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
  const { files, pool } = context;
  const corpus = await loadCorpus(files, input.corpus);
  const { parts, failures } = await surveyCorpus(
    corpus,
    { speakers: await storedSpeakers(files, corpus) },
    context,
  );
  const corrections = await CorpusCorrections.read(
    files,
    corpus.path,
    parts.map(({ recording }) => recording),
    corpus,
  );
  const isExtracted = (await readCorpusSettings(files, corpus.path)).extract !== undefined;
  const doubtful = new Map(
    isExtracted ? [] : jumpsInStoredContours(corpus).map((doubt) => [doubt.row, doubt]),
  );

  await Promise.all(
    parts.map(async ({ recording, channel, rows, survey, voice }) => {
      const tracked = await trackWithin(survey, voice, pool);
      const track = await orReason(() => corrections.applyTo(tracked, recording, channel));
      for (const row of rows) {
        const stretch = corpus.stretch(row);
        const doubt =
          'reason' in track
            ? { weight: Infinity, ...track }
            : judge(stretch ? sliceTrack(track, stretch) : track, voice);
        if (doubt.weight >= leastWeight && !doubtful.has(row)) doubtful.set(row, { row, ...doubt });
      }
    }),
  );
  return {
    rows: [...doubtful.values()].sort((a, b) => b.weight - a.weight || a.row - b.row),
    untracked: failures.map(({ reason }) => reason),
  };
}

function judge(track: PitchTrack, voice: Voice): Omit<DoubtfulRow, 'row'> {
  const doubts = findDoubts(track, voice);
  const titles = new Set(doubts.map(({ kind }) => doubtTitles[kind]));
  return {
    weight: sum(doubts, ({ weight }) => weight),
    reason: Array.from(titles, (title) => `${title}.`).join(' '),
  };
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
