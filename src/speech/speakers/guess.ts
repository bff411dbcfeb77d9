import { median, quantile, sum } from 'd3-array';
import type { JobContext } from '../../base/job';
import { semitonesAbove } from '../../corpus/contours/pitch-scale';
import { oneSpeaker, speakerPerFile } from '../../corpus/settings/extraction';
import type { Stretch } from '../../formats/audio/sound';
import { stepSeconds } from '../../signal/pitch/bands';
import type { PitchHistogram } from '../tracks';
import { guessSpeakerPattern } from './names';

/** A recording, or a stretch of one, that has one speaker. */
export interface Clip {
  file: string;
  audio?: string;
  stretch?: Stretch;
  pitches?: PitchHistogram;
  /** In the columns that may name its speaker. */
  cells: Record<string, string>;
}

/** A way to sort clips into speakers: a column, or else a pattern, `one` or `each`. */
export interface Grouping {
  column?: string;
  rule?: string;
}

/** One voice stays within this many semitones from sentence to sentence, between its quartiles. */
const widestSpreadOfOneVoice = 5;
/** In less voiced time than this, as in a syllable, the level may be the tone and not the voice. */
const leastSecondsForAVoice = 1;

export function guessSpeakers(clips: readonly Clip[], context: JobContext): Promise<Grouping> {
  context.progress(1, 'Telling the speakers apart');
  const [column] = clips.flatMap(({ cells }) => Object.keys(cells));
  const rule = guessSpeakerPattern(clips.map(({ file }) => file));
  return Promise.resolve(
    column ? { column } : { rule: rule ?? (differInPitch(clips) ? speakerPerFile : oneSpeaker) },
  );
}

function differInPitch(clips: readonly Clip[]): boolean {
  const histograms = clips.flatMap(({ pitches }) => pitches ?? []);
  const typicalSeconds = stepSeconds * (median(histograms, ({ counts }) => sum(counts)) ?? 0);
  const levels = histograms.map(({ lowestHz, counts }) => {
    let left = sum(counts) / 2;
    return semitonesAbove(lowestHz + counts.findIndex((count) => (left -= count) <= 0), 1);
  });
  const spread = (quantile(levels, 0.75) ?? 0) - (quantile(levels, 0.25) ?? 0);
  return typicalSeconds >= leastSecondsForAVoice && spread > widestSpreadOfOneVoice;
}
