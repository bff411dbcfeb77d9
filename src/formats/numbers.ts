const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/**
 * NaN unless the text is a number. A comma is a decimal mark, except where it could as well group
 * thousands: "1,234" in a file whose `separator` is the comma.
 */
export function parseDecimal(text: string, separator = ','): number {
  const trimmed = text.trim().replace('−', '-');
  if (separator === ',' && /^[+-]?[1-9]\d{0,2},\d{3}$/.test(trimmed)) return NaN;
  const pointed = trimmed.replace(',', '.');
  const value = decimal.test(pointed) ? Number(pointed) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** For writing: 0.30000000000000004 becomes 0.3. */
export function roundTo(value: number, decimals: number): number {
  const scale = 10 ** decimals;
  const whole = Math.round(value * scale);
  // `toFixed` is slow, and is needed only near a tie, where the product's own rounding could decide.
  const isClear = Math.abs(whole) < 1e9 && Math.abs(value * scale - whole) < 0.499999;
  return isClear ? whole / scale : Number(value.toFixed(decimals));
}
