// The passes over the rows of a tree's node. `column` holds a feature's bin, one byte, for every row.
// `entries` are the node's rows, each with its weight, class by class; `ends` has the end of each class.
// `histogram` has a weight for each bin and class, and `usedBins` gets the bins that hold any, in order.

const missingBin = 255;
const entryBytes = 8;
/** Marks the bins in use, so that a small node passes over the empty ones sixteen at a time. */
const usedFlags = memory.data(missingBin + 1);

function get(list: usize, index: i32): i32 {
  return load<i32>(list + (index << 2));
}

function set(list: usize, index: i32, value: i32): void {
  store<i32>(list + (index << 2), value);
}

/** Fills `column` by a binary search without branches, among at most 2 × `firstStep` − 1 ceilings. */
export function findBins(values: usize, count: i32, ceilings: usize, firstStep: i32, column: usize): void {
  for (let row = 0; row < count; row++) {
    const value = load<f32>(values + (row << 2));
    let bin = 0;
    for (let step = firstStep; step > 0; step >>= 1) {
      bin += step & -(<i32>(load<f32>(ceilings + ((bin + step - 1) << 2)) < value));
    }
    store<u8>(column + row, isNaN(value) ? missingBin : min(bin, missingBin - 1));
  }
}

/**
 * Lists the node's classes in `present`, with their weights in `totals`, and gives their number. If there are
 * several, it fills `entries` by a counting sort. `slotOfClass` starts as -1 throughout.
 */
export function groupByClass(
  rows: usize,
  rowCount: i32,
  classes: usize,
  weights: usize,
  slotOfClass: usize,
  present: usize,
  totals: usize,
  entries: usize,
  ends: usize,
): i32 {
  let slots = 0;
  for (let index = 0; index < rowCount; index++) {
    const row = get(rows, index);
    let slot = get(slotOfClass, get(classes, row));
    if (slot < 0) {
      slot = slots++;
      set(slotOfClass, get(classes, row), slot);
      set(present, slot, get(classes, row));
      set(totals, slot, 0);
      set(ends, slot, 0);
    }
    set(totals, slot, get(totals, slot) + get(weights, row));
    set(ends, slot, get(ends, slot) + entryBytes);
  }
  if (slots == 1) return slots;
  for (let slot = 0, start = <i32>entries; slot < slots; slot++) {
    const bytes = get(ends, slot);
    set(ends, slot, start);
    start += bytes;
  }
  for (let index = 0; index < rowCount; index++) {
    const row = get(rows, index);
    const slot = get(slotOfClass, get(classes, row));
    const entry = get(ends, slot);
    store<i32>(entry, row);
    store<i32>(entry, get(weights, row), 4);
    set(ends, slot, entry + entryBytes);
  }
  return slots;
}

/** Gives the number of bins in use. */
export function countBins(
  column: usize,
  entries: usize,
  ends: usize,
  slots: i32,
  histogram: usize,
  usedBins: usize,
): i32 {
  for (let slot = 0; slot < slots; slot++) {
    for (const end = <usize>get(ends, slot); entries < end; entries += entryBytes) {
      const bin = <i32>load<u8>(column + load<i32>(entries));
      set(histogram, bin * slots + slot, get(histogram, bin * slots + slot) + load<i32>(entries, 4));
      store<u8>(usedFlags + bin, 255);
    }
  }
  let used = 0;
  for (let first = 0; first <= missingBin; first += 16) {
    for (let bits = i8x16.bitmask(v128.load(usedFlags + first)); bits != 0; bits &= bits - 1) {
      set(usedBins, used++, first + ctz(bits));
    }
    v128.store(usedFlags + first, i8x16.splat(0));
  }
  return used;
}

/** As `countBins`, with every value in the bin on its side of `cut`. The sums then stay in registers. */
export function countSides(
  column: usize,
  cut: i32,
  entries: usize,
  ends: usize,
  slots: i32,
  histogram: usize,
  usedBins: usize,
): i32 {
  let anyLeft = 0;
  let anyRight = 0;
  let anyMissing = 0;
  for (let slot = 0; slot < slots; slot++) {
    let all = 0;
    let above = 0;
    let missing = 0;
    for (const end = <usize>get(ends, slot); entries < end; entries += entryBytes) {
      const bin = <i32>load<u8>(column + load<i32>(entries));
      const weight = load<i32>(entries, 4);
      all += weight;
      // The sign bit, as a branch here would be guessed wrong half the time.
      above += weight & ((cut - bin) >> 31);
      missing += weight & ((missingBin - 1 - bin) >> 31);
    }
    set(histogram, cut * slots + slot, all - above);
    set(histogram, (cut + 1) * slots + slot, above - missing);
    set(histogram, missingBin * slots + slot, missing);
    anyLeft |= all - above;
    anyRight |= above - missing;
    anyMissing |= missing;
  }
  let used = 0;
  if (anyLeft) set(usedBins, used++, cut);
  if (anyRight) set(usedBins, used++, cut + 1);
  if (anyMissing) set(usedBins, used++, missingBin);
  return used;
}

/** Moves the rows that go left to the front, and gives their number. */
export function partition(rows: usize, rowCount: i32, column: usize, cut: i32, missingGoesLeft: bool): i32 {
  // Adding 1 to a byte wraps the missing bin round to the lowest.
  const shift = <i32>missingGoesLeft;
  let middle = 0;
  for (let index = 0; index < rowCount; index++) {
    const row = get(rows, index);
    set(rows, index, get(rows, middle));
    set(rows, middle, row);
    middle += <i32>(((<i32>load<u8>(column + row) + shift) & 255) <= cut + shift);
  }
  return middle;
}
