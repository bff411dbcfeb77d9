import { group, rollup } from 'd3-array';
import { orReason, type Failure } from '../base/errors';
import type { JobContext } from '../base/job';
import type { Pool } from '../base/pool';
import type { Stretch } from '../formats/audio/sound';
import type { Channels } from '../signal/channels/compare';
import { voiceOfCounts, type Voice } from '../signal/pitch/voice';
import {
  pitchesInTurns,
  sumHistograms,
  surveyRecording,
  type PitchHistogram,
  type PitchSource,
  type Survey,
} from './tracks';

/** A recording after the first pass. */
export interface Surveyed {
  survey: Survey;
  pitches: PitchHistogram;
  /** Only if it has several. */
  channels?: Channels;
}

/** One speaker's share of a recording. */
export interface Share {
  /** Undefined if the shares of the recording have their own `pitches`. */
  surveyed?: Surveyed;
  speaker: string;
  /** They count only if the recording has other shares. None stands for all of it. */
  turns: readonly Stretch[];
  pitches?: readonly PitchHistogram[];
}

/** In the order of `sources`. A file that cannot be used has no effect on the others. */
export function surveyAll(
  sources: readonly PitchSource[],
  { pool, progress }: Pick<JobContext, 'pool' | 'progress'>,
): Promise<(Surveyed | Failure)[]> {
  let done = 0;
  const advance = (share: number): void => progress((done += share) / sources.length, 'Tracking pitch');
  return Promise.all(sources.map((source) => orReason(() => surveyRecording(source, pool, advance))));
}

/** Each speaker's range and commonest pitch. Speakers who share a recording are judged from their own turns. */
export async function measureVoices(shares: readonly Share[], pool: Pool): Promise<Map<string, Voice>> {
  const pitchesOf = new Map<Share, readonly PitchHistogram[] | undefined>();
  await Promise.all(
    Array.from(
      group(shares, ({ surveyed }) => surveyed),
      async ([surveyed, own]) => {
        if (!surveyed) return;
        const turns = own.map((share) => share.turns);
        const inTurns = own.length > 1 ? await pitchesInTurns(surveyed.survey, turns, pool) : undefined;
        own.forEach((share, at) =>
          pitchesOf.set(share, [inTurns && share.turns.length > 0 ? inTurns[at] : surveyed.pitches]),
        );
      },
    ),
  );
  return rollup(
    shares,
    (own) =>
      voiceOfCounts(sumHistograms(own.flatMap((share) => pitchesOf.get(share) ?? share.pitches ?? []))),
    ({ speaker }) => speaker,
  );
}
