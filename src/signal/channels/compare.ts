// Whether the channels of a recording hold one voice or several. Two microphones on one speaker rise and fall
// together and agree on the pitch. With a speaker on each, each has speech that the other lacks.
import { greatest, median, quantile, range, sum } from 'd3-array';
import type { Sound } from '../../formats/audio/sound';
import { dot } from '../../numeric/dot';
import { stepSeconds } from '../pitch/bands';
import { runsWhere } from '../pitch/runs';
import { trackPitch } from '../pitch/tracker';
import { wideBounds } from '../pitch/voice';

/** Channels are counted from 1. */
export interface Channels {
  /** The one to use if they hold the same voice. */
  best: number;
  /** Those that hold a voice, leaving out copies of each other. */
  voiced: number[];
  /** Those that plainly hold different voices. Empty if there are not at least two. */
  speakers: number[];
  crosstalk: Crosstalk[];
}

/** One channel's speaker as another's microphone hears them. */
export interface Crosstalk {
  from: number;
  to: number;
  gainDb: number;
}

export const oneChannel: Channels = { best: 1, voiced: [1], speakers: [], crosstalk: [] };

/** Waveforms that correlate this well, in either polarity, are one sound. */
const copyCorrelation = 0.9;
const leastVoicedSeconds = 0.1;
/** Speech is a channel's own if it is loud there, and has another pitch in the other or is this much weaker. */
const own = { loudDb: 20, leadDb: 8, runSeconds: 0.05 };
/** A speaker says at least `seconds`, and either that share of what the channel holds or `plentySeconds`. */
const enough = { seconds: 0.15, share: 0.15, plentySeconds: 2 };
const samePitchOctaves = 0.07;
/** Past `cleanDb` between speech and pauses, a channel is as good as any. The first stays unless it is clearly worse. */
const quality = { blockSeconds: 0.02, cleanDb: 45, marginDb: 3, clippedShare: 0.002, clippingDb: 15 };

interface Heard {
  channel: number;
  f0Hz: Float32Array;
  levelDb: Float32Array;
  peakDb: number;
}

export function compareChannels(sounds: readonly Sound[]): Channels {
  const merits = sounds.map(qualityDb);
  const bestOf = (channels: number[]): number =>
    greatest(channels, (channel) => merits[channel - 1] + (channel === channels[0] ? quality.marginDb : 0)) ??
    1;
  const distinct = groupCopies(sounds).map(bestOf);
  if (distinct.length <= 1) return { ...oneChannel, best: distinct[0] ?? 1, voiced: [distinct[0] ?? 1] };

  const heard = distinct
    .map((channel) => listen(sounds[channel - 1], channel))
    .filter(({ f0Hz }) => stepSeconds * sum(f0Hz, (hertz) => Number(hertz > 0)) >= leastVoicedSeconds);
  const voices = groupBy(heard, (a, b) => !(hasOwnSpeech(a, b) && hasOwnSpeech(b, a)));
  const speakers = voices.map((same) => bestOf(same.map(({ channel }) => channel)));
  const voiced = heard.map(({ channel }) => channel);
  return {
    best: bestOf(voiced),
    voiced,
    speakers: speakers.length > 1 ? speakers : [],
    crosstalk: voices.flatMap(([from]) =>
      voices.flatMap((same) => (same.includes(from) ? [] : same.flatMap((to) => crosstalkOf(from, to)))),
    ),
  };
}

function groupBy<Item>(items: readonly Item[], areSame: (a: Item, b: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const same = groups.find(([first]) => areSame(first, item));
    if (same) same.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Leaves out silent channels. */
function groupCopies(sounds: readonly Sound[]): number[][] {
  const powers = sounds.map(({ samples }) => dot(samples, samples));
  return groupBy(
    range(1, sounds.length + 1).filter((channel) => powers[channel - 1] > 0),
    (a, b) =>
      dot(sounds[a - 1].samples, sounds[b - 1].samples) ** 2 >
      copyCorrelation ** 2 * powers[a - 1] * powers[b - 1],
  );
}

function qualityDb({ samples, rateHz }: Sound): number {
  const length = Math.round(quality.blockSeconds * rateHz);
  const powers = range(0, samples.length, length).map((first) => {
    const block = samples.subarray(first, first + length);
    return dot(block, block) + 1e-12;
  });
  const contrastDb = 10 * Math.log10((quantile(powers, 0.95) ?? 1) / (quantile(powers, 0.03) ?? 1));
  let clipped = 0;
  for (const sample of samples) if (Math.abs(sample) > 0.97) clipped++;
  const isClipped = clipped > quality.clippedShare * samples.length;
  return Math.min(quality.cleanDb, contrastDb) - (isClipped ? quality.clippingDb : 0);
}

function listen(sound: Sound, channel: number): Heard {
  const { f0Hz, levelDb = f0Hz } = trackPitch(sound, wideBounds);
  const voicedDb = levelDb.filter((_, frame) => f0Hz[frame] > 0);
  return { channel, f0Hz, levelDb, peakDb: quantile(voicedDb, 0.99) ?? NaN };
}

function isLoudVoice({ f0Hz, levelDb, peakDb }: Heard, frame: number): boolean {
  return f0Hz[frame] > 0 && levelDb[frame] > peakDb - own.loudDb;
}

function leadDb(a: Heard, b: Heard, frame: number): number {
  return a.levelDb[frame] - a.peakDb - (b.levelDb[frame] - b.peakDb);
}

function octavesApart(a: Heard, b: Heard, frame: number): number {
  return Math.abs(Math.log2(a.f0Hz[frame] / b.f0Hz[frame]));
}

function hasOwnSpeech(a: Heard, b: Heard): boolean {
  const frameCount = a.f0Hz.length;
  const isOwn = (frame: number): boolean =>
    isLoudVoice(a, frame) &&
    (leadDb(a, b, frame) > own.leadDb || octavesApart(a, b, frame) > samePitchOctaves);
  const lengths = runsWhere(frameCount, isOwn).map(({ first, end }) => (end - first) * stepSeconds);
  const seconds = sum(lengths.filter((length) => length >= own.runSeconds));
  const spokenSeconds = stepSeconds * sum(a.f0Hz, (_, frame) => Number(isLoudVoice(a, frame)));
  return seconds >= Math.max(enough.seconds, Math.min(enough.plentySeconds, enough.share * spokenSeconds));
}

function crosstalkOf(from: Heard, to: Heard): Crosstalk[] {
  const gainsDb = range(from.f0Hz.length)
    .filter(
      (frame) =>
        isLoudVoice(from, frame) &&
        leadDb(from, to, frame) > own.leadDb &&
        octavesApart(from, to, frame) < samePitchOctaves / 3,
    )
    .map((frame) => to.levelDb[frame] - from.levelDb[frame]);
  if (gainsDb.length * stepSeconds < enough.seconds) return [];
  return [{ from: from.channel, to: to.channel, gainDb: median(gainsDb) ?? NaN }];
}
