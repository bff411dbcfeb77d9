// Normalised cross-correlation, centred on each frame. Products are summed once in blocks of one
// frame step; a window of any length is then a few weights on neighbouring blocks.
import { sumLanes } from './shared/lanes';

/** The samples from one frame to the next. */
const step = 40;

/** A biquad run forwards and then backwards, in place, so that it delays nothing. */
export function filterBothWays(signal: usize, length: i32, coefficients: usize): void {
  biquad(signal, length, 4, coefficients);
  biquad(signal + 4 * (length - 1), length, -4, coefficients);
}

function biquad(first: usize, length: i32, stride: i32, coefficients: usize): void {
  const b0 = load<f64>(coefficients);
  const b1 = load<f64>(coefficients, 8);
  const b2 = load<f64>(coefficients, 16);
  const a1 = load<f64>(coefficients, 24);
  const a2 = load<f64>(coefficients, 32);
  let near: f64 = 0;
  let far: f64 = 0;
  for (let index = 0, at = first; index < length; index++, at += stride) {
    // The offset keeps digital silence from decaying into denormal numbers, which are slow.
    const input = <f64>load<f32>(at) + (index & 2 ? 1e-12 : -1e-12);
    const output = b0 * input + near;
    near = b1 * input + far - a1 * output;
    far = b2 * input - a2 * output;
    store<f32>(at, <f32>output);
  }
}

/** `energies[i]` is the sum of squares of the `step` samples from `i`. */
export function slidingEnergy(signal: usize, length: i32, energies: usize): void {
  // Sums of eight come first, and each is overwritten only after its last use.
  for (let index = 0; index + 12 <= length; index += 4) {
    let sum = f32x4.splat(0);
    for (let offset = 0; offset < 8; offset++) {
      const samples = v128.load(signal + 4 * (index + offset));
      sum = f32x4.add(sum, f32x4.mul(samples, samples));
    }
    v128.store(energies + 4 * index, sum);
  }
  for (let index = 0; index + step + 4 <= length; index += 4) {
    let sum = f32x4.splat(0);
    for (let offset = 0; offset < step; offset += 8)
      sum = f32x4.add(sum, v128.load(energies + 4 * (index + offset)));
    v128.store(energies + 4 * index, sum);
  }
}

/**
 * Enters the peaks of `frames` frames (a multiple of 4) in their `lists`, for the lags between `firstLag` and `lastLag`.
 * Each band's signal and energies point at the first frame's centre. By lag, `windows` has `longestWindow` weights, of
 * which `tapCounts` are used. `rows` holds 3 × `frames` zeros.
 */
export function searchLags(
  low: usize,
  lowEnergies: usize,
  lowShare: f32,
  wide: usize,
  wideEnergies: usize,
  wideShare: f32,
  frames: i32,
  firstLag: i32,
  lastLag: i32,
  windows: usize,
  longestWindow: i32,
  tapCounts: usize,
  handicaps: usize,
  scratch: usize,
  rows: usize,
  count: i32,
  lists: usize,
): void {
  let before = rows;
  let middle = rows + 4 * frames;
  let after = rows + 8 * frames;
  for (let lag = firstLag; lag <= lastLag; lag++) {
    const taps = load<i32>(tapCounts + 4 * lag);
    const weights = windows + 4 * longestWindow * lag;
    const reach = 2 * step * taps;
    correlate(low - reach, lowEnergies - reach, lag, weights, taps, frames, scratch, lowShare, after);
    correlate(wide - reach, wideEnergies - reach, lag, weights, taps, frames, scratch, wideShare, after);
    if (lag > firstLag + 1)
      keepPeaks(before, middle, after, frames, lag - 1, load<f32>(handicaps + 4 * (lag - 1)), count, lists);
    const cleared = before;
    before = middle;
    middle = after;
    after = cleared;
  }
}

/**
 * Adds `share` of one lag's correlation to `frames` frames (a multiple of 4), each weighting `taps` blocks.
 * `signal` and `energies` point at the first block of the first frame. `scratch` holds 3 × (frames + taps).
 */
function correlate(
  signal: usize,
  energies: usize,
  lag: i32,
  weights: usize,
  taps: i32,
  frames: i32,
  scratch: usize,
  share: f32,
  correlations: usize,
): void {
  const blocks = frames + taps - 1;
  const earlyEnergies = scratch + 4 * blocks;
  const lateEnergies = scratch + 8 * blocks;
  const stride = 4 * step;
  for (let block = 0; block < blocks; block++) {
    const early = block * stride - 4 * (lag >> 1);
    const late = early + 4 * lag;
    store<f32>(scratch + 4 * block, dot(signal + early, signal + late));
    store<f32>(earlyEnergies + 4 * block, load<f32>(energies + early));
    store<f32>(lateEnergies + 4 * block, load<f32>(energies + late));
  }
  for (let frame = 0; frame < frames; frame += 4) {
    let product = f32x4.splat(0);
    let early = f32x4.splat(1e-15);
    let late = early;
    for (let tap = 0; tap < taps; tap++) {
      const weight = v128.load32_splat(weights + 4 * tap);
      const at = 4 * (frame + tap);
      product = f32x4.add(product, f32x4.mul(weight, v128.load(scratch + at)));
      early = f32x4.add(early, f32x4.mul(weight, v128.load(earlyEnergies + at)));
      late = f32x4.add(late, f32x4.mul(weight, v128.load(lateEnergies + at)));
    }
    const correlation = f32x4.div(product, f32x4.sqrt(f32x4.mul(early, late)));
    const sum = f32x4.add(v128.load(correlations + 4 * frame), f32x4.mul(f32x4.splat(share), correlation));
    v128.store(correlations + 4 * frame, sum);
  }
}

/** Over one step. It is written out, because a loop this short costs as much as its work. */
function dot(first: usize, second: usize): f32 {
  const even = f32x4.add(
    f32x4.add(
      f32x4.add(products(first, second, 0), products(first, second, 32)),
      products(first, second, 64),
    ),
    f32x4.add(products(first, second, 96), products(first, second, 128)),
  );
  const odd = f32x4.add(
    f32x4.add(
      f32x4.add(products(first, second, 16), products(first, second, 48)),
      products(first, second, 80),
    ),
    f32x4.add(products(first, second, 112), products(first, second, 144)),
  );
  return sumLanes(f32x4.add(even, odd));
}

function products(first: usize, second: usize, offset: usize): v128 {
  return f32x4.mul(v128.load(first + offset), v128.load(second + offset));
}

/**
 * Where `middle`, the correlations at `lag`, tops both neighbouring lags, enters the peak in that frame's list
 * of the `count` best. An entry is a lag, a height and its rank: the height less `handicap`.
 * Then clears `before`, which takes the next lag.
 */
function keepPeaks(
  before: usize,
  middle: usize,
  after: usize,
  frames: i32,
  lag: i32,
  handicap: f32,
  count: i32,
  lists: usize,
): void {
  for (let group = 0; group < frames; group += 4) {
    const heights = v128.load(middle + 4 * group);
    const rising = f32x4.gt(heights, f32x4.pmax(v128.load(before + 4 * group), f32x4.splat(leastPeak)));
    let peaks = i32x4.bitmask(v128.and(rising, f32x4.ge(heights, v128.load(after + 4 * group))));
    for (; peaks != 0; peaks &= peaks - 1) {
      const frame = group + ctz(peaks);
      const left = load<f32>(before + 4 * frame);
      const top = load<f32>(middle + 4 * frame);
      const right = load<f32>(after + 4 * frame);
      const bend = top - left + (top - right);
      const shift: f32 = (0.5 * (right - left)) / bend;
      // A parabola falls short of a sharp peak between two lags. The second term makes up for it, as on a cosine.
      const height: f32 = top + bend * shift * shift * (0.5 + 0.125 * bend);
      insert(lists + entryBytes * count * frame, count, <f32>lag + shift, height, height - handicap);
    }
    v128.store(before + 4 * group, f32x4.splat(0));
  }
}

const entryBytes = 12;
/** Noise has many peaks below this, and no voice is found among them. */
const leastPeak: f32 = 0.2;

function insert(list: usize, count: i32, lag: f32, height: f32, rank: f32): void {
  let at = list + entryBytes * (count - 1);
  if (rank <= load<f32>(at, 8)) return;
  for (; at > list && rank > load<f32>(at - entryBytes, 8); at -= entryBytes) {
    store<u64>(at, load<u64>(at - entryBytes));
    store<f32>(at, load<f32>(at - entryBytes, 8), 8);
  }
  store<f32>(at, lag);
  store<f32>(at, height, 4);
  store<f32>(at, rank, 8);
}
