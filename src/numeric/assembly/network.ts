// The element-wise work of training. Functions over a whole array may run up to three values past its
// end, into the padding that the arena leaves. Backward functions add to the gradients of their inputs.

function splat(value: f32): v128 {
  return f32x4.splat(value);
}

function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

function addTo(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}

/** Lambert's continued fraction, to seven terms. It reaches 1 at the clamp, and is within 1e-4 throughout. */
function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, splat(-4.97)), splat(4.97));
  const square = f32x4.mul(x, x);
  const above = multiplyAdd(
    multiplyAdd(f32x4.add(square, splat(378)), square, splat(17325)),
    square,
    splat(135135),
  );
  const below = multiplyAdd(
    multiplyAdd(multiplyAdd(square, splat(28), splat(3150)), square, splat(62370)),
    square,
    splat(135135),
  );
  return f32x4.div(f32x4.mul(x, above), below);
}

function sigmoid(value: v128): v128 {
  return multiplyAdd(inline.always(tanh(f32x4.mul(value, splat(0.5)))), splat(0.5), splat(0.5));
}

function tanhSlope(output: v128): v128 {
  return f32x4.sub(splat(1), f32x4.mul(output, output));
}

function sigmoidSlope(output: v128): v128 {
  return f32x4.mul(output, f32x4.sub(splat(1), output));
}

export function tanhForward(input: usize, output: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16)
    v128.store(output + at, inline.always(tanh(v128.load(input + at))));
}

export function tanhBackward(inputGradient: usize, output: usize, gradient: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16) {
    addTo(inputGradient + at, f32x4.mul(v128.load(gradient + at), tanhSlope(v128.load(output + at))));
  }
}

export function reluForward(input: usize, output: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16)
    v128.store(output + at, f32x4.pmax(v128.load(input + at), splat(0)));
}

export function reluBackward(inputGradient: usize, output: usize, gradient: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16) {
    addTo(inputGradient + at, v128.and(v128.load(gradient + at), f32x4.gt(v128.load(output + at), splat(0))));
  }
}

export function addScaled(sum: usize, values: usize, factor: f32, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16)
    addTo(sum + at, f32x4.mul(v128.load(values + at), splat(factor)));
}

export function addProduct(sum: usize, first: usize, second: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16)
    addTo(sum + at, f32x4.mul(v128.load(first + at), v128.load(second + at)));
}

/**
 * One step of a GRU whose width is a multiple of 4. A row of `gates` holds the input's terms for the
 * reset gate, update gate and candidate, and is overwritten with their values; `echo` holds the state's terms.
 */
export function gruForward(
  gates: usize,
  echo: usize,
  before: usize,
  after: usize,
  rows: usize,
  width: usize,
): void {
  const part = width * 4;
  for (let row: usize = 0; row < rows; row++, gates += 2 * part, echo += 2 * part) {
    for (const end = gates + part; gates < end; gates += 16, echo += 16, before += 16, after += 16) {
      const reset = inline.always(sigmoid(f32x4.add(v128.load(gates), v128.load(echo))));
      const update = inline.always(sigmoid(f32x4.add(v128.load(gates + part), v128.load(echo + part))));
      const candidate = inline.always(
        tanh(multiplyAdd(reset, v128.load(echo + 2 * part), v128.load(gates + 2 * part))),
      );
      v128.store(gates, reset);
      v128.store(gates + part, update);
      v128.store(gates + 2 * part, candidate);
      v128.store(after, multiplyAdd(update, f32x4.sub(v128.load(before), candidate), candidate));
    }
  }
}

/** Overwrites `gates` and `echo`, as the forward step left them, with the gradients of their terms. */
export function gruBackward(
  gates: usize,
  echo: usize,
  before: usize,
  beforeGradient: usize,
  afterGradient: usize,
  rows: usize,
  width: usize,
): void {
  const part = width * 4;
  let at: usize = 0;
  for (let row: usize = 0; row < rows; row++, gates += 2 * part, echo += 2 * part) {
    for (const end = gates + part; gates < end; gates += 16, echo += 16, at += 16) {
      const reset = v128.load(gates);
      const update = v128.load(gates + part);
      const candidate = v128.load(gates + 2 * part);
      const gradient = v128.load(afterGradient + at);
      const kept = f32x4.mul(gradient, update);
      const toCandidate = f32x4.mul(f32x4.sub(gradient, kept), tanhSlope(candidate));
      const toUpdate = f32x4.mul(
        f32x4.mul(gradient, f32x4.sub(v128.load(before + at), candidate)),
        sigmoidSlope(update),
      );
      const toReset = f32x4.mul(f32x4.mul(toCandidate, v128.load(echo + 2 * part)), sigmoidSlope(reset));
      addTo(beforeGradient + at, kept);
      v128.store(gates, toReset);
      v128.store(gates + part, toUpdate);
      v128.store(gates + 2 * part, toCandidate);
      v128.store(echo, toReset);
      v128.store(echo + part, toUpdate);
      v128.store(echo + 2 * part, f32x4.mul(toCandidate, reset));
    }
  }
}

/** Idle weights decay towards denormal numbers, which some processors handle a hundred times more slowly. */
function flushTiny(value: v128): v128 {
  return v128.and(value, f32x4.gt(f32x4.abs(value), splat(1e-18)));
}

/** One step of Adam, with its bias correction folded into `rate`. Clears the gradients. */
export function adam(
  weights: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  count: usize,
  rate: f32,
  l2: f32,
  meanDecay: f32,
  squareDecay: f32,
): void {
  for (let at: usize = 0; at < count * 4; at += 16) {
    const weight = v128.load(weights + at);
    const gradient = multiplyAdd(weight, splat(l2), v128.load(gradients + at));
    const squared = f32x4.mul(gradient, gradient);
    const mean = multiplyAdd(f32x4.sub(v128.load(means + at), gradient), splat(meanDecay), gradient);
    const square = multiplyAdd(f32x4.sub(v128.load(squares + at), squared), splat(squareDecay), squared);
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), splat(1e-8)));
    v128.store(weights + at, flushTiny(multiplyAdd(step, splat(-rate), weight)));
    v128.store(means + at, flushTiny(mean));
    v128.store(squares + at, flushTiny(square));
    v128.store(gradients + at, splat(0));
  }
}
