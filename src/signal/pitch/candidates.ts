// Periodicity is measured in two bands. The low one holds the fundamental and little noise; the wide one still
// shows the period when a telephone has removed the fundamental, and tells a voice from a ringing resonance.
import type { Sound } from '../../formats/audio/sound';
import { withScratch, type Arena } from '../../numeric/arena';
import { resample } from '../resample';
import {
  analysisRateHz,
  filterBand,
  highPass,
  humFilter,
  lowPass,
  paddingSamples,
  powerAt,
  samplesPerStep,
  type Bands,
} from './bands';
import { findBeeps } from './beeps';
import { findPulseTrains } from './creak';
import { detectHum, subtractHum } from './mains';
import { findPeaks, handicapOf, peaksPerFrame, type Peaks } from './peaks';
import { subharmonicPenalty } from './subharmonics';
import { peakLevel } from './voicing';

/** All that tracking needs from a sound, whatever the bounds. Frame `i` is centred at `i` steps. */
export interface Candidates {
  /** `peaksPerFrame` to a frame: log2 of the frequency in Hz. */
  readonly octaves: Float32Array;
  /** About 1 for a perfect repetition; 0 where a frame has no more candidates. */
  readonly strengths: Float32Array;
  /** One to a frame, relative to full scale. */
  readonly levelDb: Float32Array;
  readonly lowBandDb: Float32Array;
  /** 1 where the sound is a train of separate glottal pulses. */
  readonly pulsed: Uint8Array;
}

const fullRange = {
  low: [highPass(50), humFilter(50), humFilter(60), lowPass(400)],
  wide: [highPass(150), lowPass(3000)],
};
/** Below 400 Hz a telephone leaves one harmonic at most, which would pass for the pitch, so both bands move up. */
const telephone = { low: [highPass(150), lowPass(700)], wide: [highPass(600), lowPass(1500)] };
const bassFilters = [lowPass(200), lowPass(200)];
/** Speech has more of its power than this in the bass, unless the channel has removed it. */
const leastBassShare = 10 ** (-38 / 10);
/** Pulses are looked for where there is something to hear, and no clear period. */
const creak = { belowPeakDb: 40, mostCorrelation: 0.8 };
const silentPower = 1e-14;

export function findCandidates(sound: Sound): Candidates {
  const { samples } = resample(sound, analysisRateHz);
  const heard = analyse(samples);
  const hum = detectHum(heard.peaks, heard.candidates.levelDb);
  if (!hum) return heard.candidates;
  const { candidates } = hum.isAlone ? heard : analyse(subtractHum(samples, hum));
  // A little of the hum is always left, and it is as periodic as ever.
  hum.weights.forEach((weight, frame) => {
    if (weight < 1 && !hum.isAlone) return;
    candidates.strengths.fill(0, frame * peaksPerFrame, (frame + 1) * peaksPerFrame);
    candidates.pulsed[frame] = 0;
  });
  return candidates;
}

function analyse(samples: Float32Array): { peaks: Peaks; candidates: Candidates } {
  const frameCount = Math.ceil(samples.length / samplesPerStep);
  return withScratch((arena) => {
    const split = ({ low, wide }: typeof fullRange): Bands => ({
      low: filterBand(arena, samples, low),
      wide: filterBand(arena, samples, wide),
    });
    const usual = split(fullRange);
    const hasBass = bassShare(arena, usual, frameCount) > leastBassShare;
    const bands = hasBass ? usual : split(telephone);
    const peaks = findPeaks(arena, bands, frameCount);
    const measured = { ...measureLevels(bands, frameCount), ...rate(peaks, hasBass) };
    for (const { first, end } of findBeeps(samples, peaks, measured.levelDb))
      measured.strengths.fill(0, first * peaksPerFrame, end * peaksPerFrame);

    const faintestDb = peakLevel(measured) - creak.belowPeakDb;
    const mayCreak = (frame: number): boolean =>
      measured.levelDb[frame] > faintestDb &&
      peaks.correlations[frame * peaksPerFrame] < creak.mostCorrelation;
    return { peaks, candidates: { ...measured, pulsed: findPulseTrains(bands.wide, frameCount, mayCreak) } };
  });
}

/** The wide band counts for less, because fricatives are loud in it too. */
function speechPower({ low, wide }: Bands, frame: number): number {
  return powerAt(low, frame) + powerAt(wide, frame) / 2 + silentPower;
}

function bassShare(arena: Arena, bands: Bands, frameCount: number): number {
  const bass = filterBand(arena, bands.low.signal.subarray(paddingSamples, -paddingSamples), bassFilters);
  let [part, whole] = [0, 0];
  for (let frame = 0; frame < frameCount; frame++) {
    part += powerAt(bass, frame);
    whole += speechPower(bands, frame);
  }
  return part / whole;
}

function measureLevels(bands: Bands, frameCount: number): Pick<Candidates, 'levelDb' | 'lowBandDb'> {
  const levelDb = new Float32Array(frameCount);
  const lowBandDb = new Float32Array(frameCount);
  for (let frame = 0; frame < frameCount; frame++) {
    levelDb[frame] = 10 * Math.log10(speechPower(bands, frame));
    lowBandDb[frame] = 10 * Math.log10(powerAt(bands.low, frame) + silentPower);
  }
  return { levelDb, lowBandDb };
}

function rate(peaks: Peaks, hasBass: boolean): Pick<Candidates, 'octaves' | 'strengths'> {
  const { hertz, correlations } = peaks;
  const octaves = new Float32Array(hertz.length);
  const strengths = new Float32Array(hertz.length);
  for (let peak = 0; peak < hertz.length; peak++) {
    if (correlations[peak] === 0) continue;
    octaves[peak] = Math.log2(hertz[peak]);
    strengths[peak] =
      correlations[peak] - handicapOf(octaves[peak]) - subharmonicPenalty(peaks, peak, hasBass);
  }
  return { octaves, strengths };
}
