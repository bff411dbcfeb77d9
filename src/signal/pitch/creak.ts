// Creak that has no period, after Ishi, Sakakibara, Ishiguro and Hagita (2008): pulses of power that die
// away before the next comes, and that resemble each other because they ring in the same vocal tract.
import { analysisRateHz, paddingSamples, samplesPerStep, type Band } from './bands';

const millisecond = analysisRateHz / 1000;
/** A pulse has this many times the power of the troughs within reach on both sides. */
const pulse = { contrast: 3.5, reach: 10 * millisecond };
/** From the peak of one pulse to that of a later one that resembles it. */
const longestInterval = 50 * millisecond;
const likeness = { least: 0.55, length: 10 * millisecond, slack: 3 * millisecond };
const leastPulses = 3;

/** Modal voice rarely sinks to this share of the speaker's floor, which is about 0.7 octaves under their usual pitch. */
const creakShareOfFloor = 0.8;

/** Creak is a train of pulses with no pitch or a low one, or any voice that is lower still. */
export function markCreak(f0Hz: Float32Array, pulsed: Uint8Array, floorHz: number): Uint8Array {
  return pulsed.map((isPulsed, frame) =>
    Number(isPulsed ? !(f0Hz[frame] >= floorHz) : f0Hz[frame] < creakShareOfFloor * floorHz),
  );
}

/** 1 for each frame that lies in a train of such pulses. Only frames for which `mayCreak` holds are searched. */
export function findPulseTrains(
  band: Band,
  frameCount: number,
  mayCreak: (frame: number) => boolean,
): Uint8Array {
  const frames = new Uint8Array(frameCount);
  let train: number[] = [];
  let recent: number[] = [];
  for (const at of findPulses(band, frameCount, mayCreak)) {
    recent = recent.filter((earlier) => at - earlier <= longestInterval).slice(-2);
    const twin = recent.findLast((earlier) => areAlike(band.signal, earlier, at));
    recent.push(at);
    if (twin === undefined) continue;
    if (twin - (train.at(-1) ?? -Infinity) > longestInterval) train = [];
    if (!train.includes(twin)) train.push(twin);
    train.push(at);
    if (train.length >= leastPulses)
      frames.fill(1, Math.max(0, frameOf(train[train.length - leastPulses]) - 1), frameOf(at) + 2);
  }
  return frames;
}

/** A sample of a band's energies sums the step that begins there. */
function frameOf(at: number): number {
  return Math.round((at - paddingSamples) / samplesPerStep + 0.5);
}

function findPulses({ energies }: Band, frameCount: number, mayCreak: (frame: number) => boolean): number[] {
  const pulses: number[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    if (!mayCreak(frame)) continue;
    const first = paddingSamples + (frame - 1) * samplesPerStep;
    for (let at = first; at < first + samplesPerStep; at += millisecond)
      if (fallsAway(energies, at, -millisecond) && fallsAway(energies, at, millisecond)) pulses.push(at);
  }
  return pulses;
}

function fallsAway(energies: Float32Array, peak: number, stride: number): boolean {
  for (let at = peak + stride; Math.abs(at - peak) <= pulse.reach; at += stride) {
    if (energies[at] > energies[peak]) return false;
    if (pulse.contrast * energies[at] < energies[peak]) return true;
  }
  return false;
}

function areAlike(signal: Float32Array, first: number, second: number): boolean {
  for (let shift = -likeness.slack; shift <= likeness.slack; shift++) {
    let [product, firstEnergy, secondEnergy] = [0, 0, 0];
    for (let at = -millisecond; at < likeness.length - millisecond; at++) {
      const a = signal[first + at];
      const b = signal[second + shift + at];
      product += a * b;
      firstEnergy += a * a;
      secondEnergy += b * b;
    }
    if (product > likeness.least * Math.sqrt(firstEnergy * secondEnergy)) return true;
  }
  return false;
}
