// A recording with a speaker on each channel is read as so many recordings, which share its name and its TextGrid.
import { greatest, group, sum } from 'd3-array';
import { counted } from '../base/display-text';
import type { Pool } from '../base/pool';
import { speakerPerChannel, speakerPerFile } from '../corpus/settings/speaker-option';
import { channelColumn } from '../corpus/table/corpus';
import { speakerColumn } from '../corpus/table/speaker-column';
import type { Stretch } from '../formats/audio/sound';
import type { Channels } from '../signal/channels/compare';
import { framesIn, type PitchTrack } from '../signal/pitch/track';
import { wideBounds } from '../signal/pitch/voice';
import type { LinkedRows } from './rows/linked-rows';
import { turnsOfSpeakers, type RecordingSpeakers } from './speakers/assign';
import { speakerNamer } from './speakers/rule';
import { surveyRecording, trackWithin } from './tracks';
import type { Plan, Unit } from './units';
import type { Surveyed } from './voices';

/** A recording, or one channel of it, with the units that are spoken there. */
export interface ChannelPlan extends Plan {
  channel?: number;
  /** Whether other channels have other speakers. */
  isOneOfSeveral?: boolean;
  /** Undefined if the units have their own `pitches`. */
  surveyed?: Surveyed;
}

/** Those that get rows of their own. Empty if the recording has one voice. */
export function speakingChannels(found: Channels | undefined, rule?: string): number[] {
  if (!found) return [];
  return rule === speakerPerChannel && found.voiced.length > 1 ? found.voiced : found.speakers;
}

/**
 * Splits a recording if its channels hold different voices, or if its rows name channels. A unit with times goes to
 * the channel that speaks in it, and a whole recording to each.
 */
export async function splitChannels(
  whole: ChannelPlan,
  { rows, rule }: { rows?: LinkedRows; rule?: string },
  pool: Pool,
): Promise<ChannelPlan[]> {
  const { recording, units, surveyed } = whole;
  if (!surveyed) {
    const unitsOf = group(units, ({ channel }) => channel);
    return Array.from(unitsOf, ([channel, own]) => ({
      ...whole,
      units: own,
      channel,
      isOneOfSeveral: !!channel,
    }));
  }
  if (!surveyed.channels) return [whole];
  const namedIn = ({ channel, row, listed }: Unit): number | undefined =>
    channel ??
    (row === undefined ? undefined : rows?.corpus.channel(row)) ??
    (Number(listed?.[channelColumn]) || undefined);
  const heard = speakingChannels(surveyed.channels, rule);
  const earlier = (rows?.rowsOf(recording) ?? []).map((row) => ({ row }));
  const named = [...units, ...earlier].flatMap((unit) => namedIn(unit) ?? []);
  const channels = [...new Set([...heard, ...named])].sort((a, b) => a - b);
  if (channels.length === 0) return [whole];

  const needsTracks = units.some((unit) => unit.stretch && namedIn(unit) === undefined);
  const sides = await Promise.all(
    channels.map(async (channel) => {
      const own = await surveyRecording({ ...recording, channel }, pool);
      return {
        channel,
        own,
        track: needsTracks ? await trackWithin(own.survey, wideBounds, pool) : undefined,
      };
    }),
  );
  const places = units.map((unit) => {
    const { stretch } = unit;
    return namedIn(unit) ?? (stretch && greatest(sides, ({ track }) => speechIn(track, stretch))?.channel);
  });
  const isOneOfSeveral = channels.length > 1;
  return sides.map(({ channel, own }) => ({
    ...whole,
    ...{ channel, isOneOfSeveral, surveyed: own },
    units: units.flatMap((unit, at) => {
      if (places[at] !== undefined) return places[at] === channel ? { ...unit, channel } : [];
      // The row of the mix, with its label, is neither speaker's.
      return { ...unit, channel, ...(isOneOfSeveral && 'row' in unit && { row: undefined }) };
    }),
  }));
}

/** Voiced frames count for most. Where nobody's voice is tracked, the level decides. */
function speechIn(track: PitchTrack | undefined, stretch: Stretch): number {
  if (!track?.levelDb) return 0;
  const [first, end] = framesIn(track, stretch);
  return sum(
    track.levelDb.subarray(first, end),
    (level, at) => 10 ** (level / 20) * (track.f0Hz[first + at] > 0 ? 100 : 1),
  );
}

/** Such as "interview channel 2", or with a pattern "S01 channel 2". */
export function channelSpeaker(file: string, channel: number | undefined, rule = speakerPerFile): string {
  return `${speakerNamer(rule)(file)} channel ${channel}`.trim();
}

/**
 * The speaker of each unit of one channel among several. A name in the corpus or the user's table counts only if it
 * tells the channels apart. Without `rows`, those in the corpus are replaced.
 */
export function speakersOnChannel(
  { recording, channel, units }: ChannelPlan,
  { rows, rule }: { rows?: LinkedRows; rule?: string },
): RecordingSpeakers {
  const nameIn = (row: number | undefined): string => rows?.cell(row, speakerColumn).trim() ?? '';
  const earlier = rows?.rowsOf(recording) ?? [];
  const own = earlier.find((row) => rows?.corpus.channel(row) === channel && nameIn(row));
  const tellsApart = own !== undefined || new Set(earlier.map(nameIn)).size > 1;
  const usual = nameIn(own) || channelSpeaker(recording.file, channel, rule);
  const ofUnits = units.map(({ row, listed, stretch, text }) => {
    const isListedAlone = !rule && (listed?.[channelColumn] || (stretch && text === undefined));
    return (tellsApart && nameIn(row)) || (isListedAlone && listed?.[speakerColumn]?.trim()) || usual;
  });
  return {
    ofUnits,
    turnsOf: units.length > 0 ? turnsOfSpeakers(units, ofUnits, []) : new Map([[usual, []]]),
  };
}

export function describeChannels(sources: readonly ChannelPlan[]): string[] {
  const files = new Set(
    sources.flatMap(({ recording, isOneOfSeveral }) => (isOneOfSeveral ? recording.file : [])),
  );
  const [example] = files;
  return files.size === 0
    ? []
    : [
        `${counted(files.size, 'recording has', 'recordings have')} a speaker on each channel, and rows for each${files.size > 1 ? ', such as' : ':'} ${example}.`,
      ];
}
