// The cheapest path through the candidates (Viterbi). It is costed from both ends, which also gives the
// cheapest path that decides each frame the other way, and so a probability of voicing.
import { pairs } from 'd3-array';
import { logistic } from '../../numeric/scalar';
import { fillGaps } from '../../numeric/series';
import { stepSeconds } from './bands';
import type { Candidates } from './candidates';
import { markCreak } from './creak';
import { peaksPerFrame } from './peaks';
import { voicedRuns } from './runs';
import type { PitchTrack } from './track';
import type { PitchBounds } from './voice';
import { peakLevel, voicingThresholds } from './voicing';

// Costs are in units of one frame's strength.
const costPerOctaveJumped = 1;
const costOfSwitchingVoicing = 0.3;
/** Bounds are soft: a clear rise or creak is followed past them, where a hard bound would force an octave error. */
const costPerOctaveOutside = 0.8;
/** A loud frame may be voiced, but below this strength its pitch is a guess, and costs extra. */
const credibleStrength = 0.6;
/** One frame's strength is noisy, so voicing is judged on the mean over this many frames to each side. */
const smoothingFrames = 2;
/** A gap this short, between like pitches, in which the voice stays as loud, is a few irregular periods. */
const rough = { mostFrames: 10, octaves: 0.3, withinDb: 4 };
const logOddsPerCost = 8;
const impossible = 1e6;

const unvoiced = peaksPerFrame;
const states = peaksPerFrame + 1;

export function bestPath(
  candidates: Candidates,
  bounds: PitchBounds,
  recordingPeakDb = peakLevel(candidates),
): Required<PitchTrack> {
  // The loops are given arrays and numbers: an object from the cache has another shape, and has them compiled again.
  const { octaves, strengths, levelDb, lowBandDb, pulsed } = candidates;
  const { floorHz, ceilingHz } = bounds;
  const thresholds = voicingThresholds({ strengths, levelDb, lowBandDb, pulsed }, recordingPeakDb);
  const costs = frameCosts(octaves, strengths, Math.log2(floorHz), Math.log2(ceilingHz), thresholds);
  const { f0Hz, voicing } = cheapestStates(costs, octaves);
  bridgeRoughVoice(f0Hz, voicing, lowBandDb);
  return {
    startSeconds: 0,
    stepSeconds,
    f0Hz,
    voicing,
    levelDb,
    floorHz,
    creak: markCreak(f0Hz, pulsed, floorHz),
  };
}

function cheapestStates(costs: Float32Array, octaves: Float32Array) {
  const frameCount = costs.length / states;
  const before = reachingCosts(costs, octaves, 1);
  const after = reachingCosts(costs, octaves, -1);

  const f0Hz = new Float32Array(frameCount);
  const voicing = new Float32Array(frameCount);
  const costThrough = (at: number): number => before[at] + costs[at] + after[at];
  for (let frame = 0; frame < frameCount; frame++) {
    const at = frame * states;
    let best = 0;
    for (let state = 1; state < unvoiced; state++)
      if (costThrough(at + state) < costThrough(at + best)) best = state;
    const margin = costThrough(at + unvoiced) - costThrough(at + best);
    f0Hz[frame] = margin > 0 ? 2 ** octaves[frame * peaksPerFrame + best] : NaN;
    voicing[frame] = logistic(logOddsPerCost * margin);
  }
  return { f0Hz, voicing };
}

function bridgeRoughVoice(f0Hz: Float32Array, voicing: Float32Array, lowBandDb: Float32Array): void {
  for (const [{ end: first }, { first: end }] of pairs(voicedRuns(f0Hz))) {
    const [beforeHz, afterHz] = [f0Hz[first - 1], f0Hz[end]];
    if (end - first > rough.mostFrames || Math.abs(Math.log2(afterHz / beforeHz)) >= rough.octaves) continue;
    const leastDb = Math.min(lowBandDb[first - 1], lowBandDb[end]) - rough.withinDb;
    if (lowBandDb.subarray(first, end).some((level) => level <= leastDb)) continue;
    f0Hz.set(fillGaps(f0Hz.subarray(first - 1, end + 1)), first - 1);
    voicing.fill(0.5, first, end);
  }
}

/** Of each state in each frame, where being unvoiced costs 0. The bounds are in octaves. */
function frameCosts(
  octaves: Float32Array,
  strengths: Float32Array,
  floor: number,
  ceiling: number,
  thresholds: Float32Array,
): Float32Array {
  const costs = new Float32Array(thresholds.length * states);
  const strongest = new Float32Array(thresholds.length);
  for (let frame = 0; frame < thresholds.length; frame++) {
    for (let state = 0; state < unvoiced; state++) {
      const at = frame * peaksPerFrame + state;
      const outside = Math.max(0, floor - octaves[at], octaves[at] - ceiling);
      const strength = strengths[at] > 0 ? strengths[at] - costPerOctaveOutside * outside : -impossible;
      costs[frame * states + state] = Math.max(0, credibleStrength - strength) - strength;
      strongest[frame] = Math.max(strongest[frame], strength);
    }
  }
  addVoicingCosts(costs, strongest, thresholds);
  return costs;
}

function addVoicingCosts(costs: Float32Array, strongest: Float32Array, thresholds: Float32Array): void {
  for (let frame = 0; frame < thresholds.length; frame++) {
    const first = Math.max(0, frame - smoothingFrames);
    const end = Math.min(thresholds.length, frame + smoothingFrames + 1);
    let sum = 0;
    for (let near = first; near < end; near++) sum += strongest[near];
    const offset = Math.min(impossible, thresholds[frame]) + strongest[frame] - sum / (end - first);
    for (let state = 0; state < unvoiced; state++) costs[frame * states + state] += offset;
  }
}

/** The least cost of arriving at each state, going forwards (1) or backwards (-1) in time. */
function reachingCosts(costs: Float32Array, octaves: Float32Array, direction: 1 | -1): Float64Array {
  const frameCount = costs.length / states;
  const reaching = new Float64Array(costs.length);
  const leaving = new Float64Array(states);
  for (let done = 1; done < frameCount; done++) {
    const frame = direction > 0 ? done : frameCount - 1 - done;
    const previous = frame - direction;
    for (let from = 0; from < states; from++)
      leaving[from] = reaching[previous * states + from] + costs[previous * states + from];

    let leastToUnvoiced = leaving[unvoiced];
    for (let state = 0; state < unvoiced; state++) {
      leastToUnvoiced = Math.min(leastToUnvoiced, leaving[state] + costOfSwitchingVoicing);
      // Such a state is never on the path, so how it is reached does not matter.
      if (costs[frame * states + state] > impossible) {
        reaching[frame * states + state] = leaving[unvoiced];
        continue;
      }
      const octave = octaves[frame * peaksPerFrame + state];
      let least = leaving[unvoiced] + costOfSwitchingVoicing;
      for (let from = 0; from < unvoiced; from++) {
        const cost =
          leaving[from] + costPerOctaveJumped * Math.abs(octave - octaves[previous * peaksPerFrame + from]);
        if (cost < least) least = cost;
      }
      reaching[frame * states + state] = least;
    }
    reaching[frame * states + unvoiced] = leastToUnvoiced;
  }
  return reaching;
}
