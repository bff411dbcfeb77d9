/**
 * Writes the inverse of the Cholesky factor of `gram` + `ridge`·I to `result`, both of 32-bit numbers.
 * `factor` and `inverse` are room for as many of 64 bits. The inverse is held transposed, so that every sum
 * runs along rows.
 */
export function whiten(
  gram: usize,
  size: usize,
  ridge: f64,
  factor: usize,
  inverse: usize,
  result: usize,
): void {
  for (let row: usize = 0; row < size; row++) {
    const start = row * size;
    const own = factor + 8 * start;
    for (let column: usize = 0; column < row; column++) {
      const other = factor + 8 * column * size;
      const rest = load<f32>(gram + 4 * (start + column)) - dot(own, other, column);
      store<f64>(own + 8 * column, rest / load<f64>(other + 8 * column));
    }
    const pivot = sqrt(max(load<f32>(gram + 4 * (start + row)) - dot(own, own, row), 0) + ridge);
    store<f64>(own + 8 * row, pivot);
    for (let column: usize = 0; column <= row; column++) {
      const other = inverse + 8 * column * size;
      const value =
        ((column == row ? 1 : 0) - dot(own + 8 * column, other + 8 * column, row - column)) / pivot;
      store<f64>(other + 8 * row, value);
      store<f32>(result + 4 * (start + column), <f32>value);
    }
  }
}

function dot(left: usize, right: usize, count: usize): f64 {
  const end = left + 8 * count;
  // Several sums, so that one addition need not wait for the last.
  let even = f64x2.splat(0);
  let odd = even;
  for (; left + 64 <= end; left += 64, right += 64) {
    even = f64x2.add(even, f64x2.add(products(left, right), products(left + 16, right + 16)));
    odd = f64x2.add(odd, f64x2.add(products(left + 32, right + 32), products(left + 48, right + 48)));
  }
  const lanes = f64x2.add(even, odd);
  let sum = f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
  for (; left < end; left += 8, right += 8) sum += load<f64>(left) * load<f64>(right);
  return sum;
}

function products(left: usize, right: usize): v128 {
  return f64x2.mul(v128.load(left), v128.load(right));
}
