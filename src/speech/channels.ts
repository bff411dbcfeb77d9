// A recording with a speaker on each channel is read as so many recordings, which share its name and its TextGrid.
import { greatest, sum } from 'd3-array';
import type { Pool } from '../base/pool';
import { channelColumn } from '../corpus/table/corpus';
import { framesIn, type PitchTrack } from '../signal/pitch/track';
import { wideBounds } from '../signal/pitch/voice';
import type { Recording } from './recording';
import type { LinkedRows } from './rows/linked-rows';
import { surveyRecording, trackWithin } from './tracks';
import type { Plan, Unit } from './units';
import type { Surveyed } from './voices';

/** A recording, or one channel of it, with the units that are spoken there. */
export interface ChannelPlan extends Plan {
  channel?: number;
  surveyed?: Surveyed;
}

/**
 * Splits a recording if its channels plainly hold different voices, if that `isAsked`, or if its rows name
 * channels. A unit with times goes to the channel that speaks in it, and a whole recording to each.
 */
export async function splitChannels(
  whole: ChannelPlan,
  { rows, isAsked }: { rows?: LinkedRows; isAsked: boolean },
  pool: Pool,
): Promise<ChannelPlan[]> {
  const { recording, units, surveyed } = whole;
  const found = surveyed?.channels;
  if (!found) return [whole];
  const namedIn = ({ channel, row, listed }: Unit): number | undefined =>
    channel ??
    (row === undefined ? undefined : rows?.corpus.channel(row)) ??
    (Number(listed?.[channelColumn]) || undefined);
  const named = [...units, ...(rows?.rowsOf(recording) ?? []).map((row) => ({ row }))].flatMap(
    (unit) => namedIn(unit) ?? [],
  );
  const heard = isAsked && found.voiced.length > 1 ? found.voiced : found.speakers;
  const channels = [...new Set([...heard, ...named])].sort((a, b) => a - b);
  if (channels.length === 0) return [whole];

  const plans = await Promise.all(channels.map((channel) => surveyChannel(recording, channel, pool)));
  const needsTracks = units.some((unit) => unit.stretch && namedIn(unit) === undefined);
  const tracks = await Promise.all(
    plans.map(async ({ surveyed }) => needsTracks && trackWithin(surveyed.survey, wideBounds, pool)),
  );
  for (const unit of units) {
    const own =
      namedIn(unit) ??
      (unit.stretch && greatest(channels, (channel) => speechIn(tracks[channels.indexOf(channel)], unit)));
    for (const { channel, units: spoken } of plans) {
      if (own === undefined || own === channel)
        // The row of a mix, with its label, is neither speaker's.
        spoken.push({
          ...unit,
          channel,
          ...(own === undefined && 'row' in unit && channels.length > 1 && { row: undefined }),
        });
    }
  }
  return plans;
}

async function surveyChannel(recording: Recording, channel: number, pool: Pool) {
  return {
    recording,
    channel,
    units: [] as Unit[],
    surveyed: await surveyRecording({ ...recording, channel }, pool),
  };
}

/** Voiced frames count for most. Where nobody's voice is tracked, the level decides. */
function speechIn(track: PitchTrack | false, { stretch }: Unit): number {
  if (!track || !stretch) return 0;
  const [first, end] = framesIn(track, stretch);
  return sum(
    track.levelDb?.subarray(first, end) ?? [],
    (level, at) => 10 ** (level / 20) * (track.f0Hz[first + at] > 0 ? 100 : 1),
  );
}
