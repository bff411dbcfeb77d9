const counts = memory.data(4 * 256 * 4);

/** Bits that order as the number does, with NaN last. */
function keyOf(value: f32): u32 {
  const bits = reinterpret<i32>(value);
  return isNaN(value) ? u32.MAX_VALUE : bits ^ ((bits >> 31) | i32.MIN_VALUE);
}

function countAt(digit: u32, key: u32): usize {
  return counts + (digit << 10) + (((key >> (digit << 3)) & 255) << 2);
}

/** A radix sort, a byte at a time from the lowest. `spare` is as long as `values`. */
export function sortFloats(values: usize, count: usize, spare: usize): void {
  const bytes = 4 * count;
  memory.fill(counts, 0, 4 * 256 * 4);
  for (let at = values; at < values + bytes; at += 4) {
    const key = keyOf(load<f32>(at));
    store<u32>(at, key);
    for (let digit: u32 = 0; digit < 4; digit++)
      store<u32>(countAt(digit, key), load<u32>(countAt(digit, key)) + 4);
  }
  for (let digit: u32 = 0; digit < 4; digit++) {
    const from = digit & 1 ? spare : values;
    // Each count becomes the address at which its values start.
    for (
      let at = countAt(digit, 0), start = digit & 1 ? values : spare;
      at <= countAt(digit, u32.MAX_VALUE);
      at += 4
    ) {
      const size = load<u32>(at);
      store<usize>(at, start);
      start += size;
    }
    for (let at = from; at < from + bytes; at += 4) {
      const key = load<u32>(at);
      const to = load<usize>(countAt(digit, key));
      store<u32>(to, key);
      store<usize>(countAt(digit, key), to + 4);
    }
  }
  for (let at = values; at < values + bytes; at += 4) {
    const key = load<i32>(at);
    store<i32>(at, key ^ ((~key >> 31) | i32.MIN_VALUE));
  }
}
