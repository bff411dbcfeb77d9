// Whether clips sound like one voice or several.
import { mean, range, sum } from 'd3-array';
import { orReason } from '../../base/errors';
import { defineTask, runAll, type Pool, type Services } from '../../base/pool';
import { joinSamples, type Stretch } from '../../formats/audio/sound';
import { timbreOf, timbreRateHz, type Timbre } from '../../signal/acoustics/timbre';
import { withSpeech } from '../../signal/channels/read';
import { resample } from '../../signal/resample';

interface Place {
  audio: string;
  stretch?: Stretch;
}

/** A clip's mean cepstra, in deviations from frame to frame. */
export interface VoicePoint {
  position: number[];
  frameCount: number;
}

/** Raise it whenever `timbreOf` changes its results. */
const timbreVersion = 1;
const clipsPerTask = 8;
/** A longer clip is heard in this many excerpts from all over it. */
const excerptCount = 3;
const excerptSeconds = 1.5;

/** Undefined for a clip that is silent or cannot be read. */
export async function placeVoices(places: readonly Place[], pool: Pool): Promise<(VoicePoint | undefined)[]> {
  const batches = range(0, places.length, clipsPerTask).map((first) =>
    places.slice(first, first + clipsPerTask),
  );
  const timbres = (await runAll(pool, timbreTask, batches)).flat();
  const found = timbres.filter((timbre) => timbre !== undefined);
  const isWide = found.every(({ upper }) => upper);
  const bandOf = ({ upper, narrow }: Timbre) => (isWide && upper) || narrow;
  const frameCount = sum(found, (timbre) => timbre.frameCount);
  const deviations = (found.length > 0 ? bandOf(found[0]).means : []).map((_, order) =>
    Math.sqrt(sum(found, (timbre) => timbre.frameCount * bandOf(timbre).deviations[order] ** 2) / frameCount),
  );
  return timbres.map(
    (timbre) =>
      timbre && {
        position: bandOf(timbre).means.map((value, order) => value / deviations[order]),
        frameCount: timbre.frameCount,
      },
  );
}

/** The variance that pairs of clips show within groups, and between them. NaN where there is no such pair. */
export function spreadOf(points: readonly VoicePoint[], groups: readonly unknown[]) {
  const [within, between]: number[][] = [[], []];
  points.forEach(({ position }, at) => {
    for (let other = 0; other < at; other++) {
      const variance =
        (mean(position, (value, order) => (value - points[other].position[order]) ** 2) ?? 0) / 2;
      (groups[at] === groups[other] ? within : between).push(variance);
    }
  });
  return { within: mean(within) ?? NaN, between: mean(between) ?? NaN, pairsWithin: within.length };
}

const timbreTask = defineTask('speech.timbre', async (places: Place[], services) => {
  const timbres: (Timbre | undefined)[] = [];
  for (const place of places) {
    const timbre = await orReason(() => measure(place, services));
    timbres.push(timbre && 'reason' in timbre ? undefined : timbre);
  }
  return timbres;
});

async function measure({ audio, stretch }: Place, { files, cache }: Services): Promise<Timbre | undefined> {
  return cache.remember(['timbre', timbreVersion, await files.contentHash(audio), stretch], () =>
    withSpeech(files, { path: audio }, async (recording) => {
      const start = stretch?.startSeconds ?? 0;
      const seconds = Math.min(stretch?.endSeconds ?? Infinity, recording.durationSeconds) - start;
      const isShort = seconds <= excerptCount * excerptSeconds;
      const blocks: Float32Array[] = [];
      for (const excerpt of range(isShort ? 1 : excerptCount)) {
        const startSeconds = isShort
          ? start
          : start + ((excerpt + 0.5) * seconds) / excerptCount - excerptSeconds / 2;
        const endSeconds = startSeconds + (isShort ? seconds : excerptSeconds);
        blocks.push((await recording.read({ startSeconds, endSeconds })).samples);
      }
      return timbreOf(resample({ samples: joinSamples(blocks), rateHz: recording.rateHz }, timbreRateHz));
    }),
  );
}
