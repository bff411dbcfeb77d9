import { quantile } from 'd3-array';
import { raggedCount, type Ragged } from '../../numeric/ragged';

/** Multiples of the size that is worked out from the data. */
export interface GlyphScale {
  width: number;
  height: number;
}

export interface GlyphSize {
  width: number;
  pixelsPerSemitone: number;
}

const narrowest = 18;
const widest = 68;
/** Contours grow more slowly than the map, so that zooming in pulls them apart. */
const growthWithZoom = 0.6;

/** `spacing` is the layout's, and `usualRange` the contours'. */
export function glyphSizeFor(spacing: number, usualRange: number, scale: GlyphScale, zoom = 1): GlyphSize {
  const width = Math.min(widest, Math.max(narrowest, 0.9 * spacing * zoom ** growthWithZoom));
  return { width: width * scale.width, pixelsPerSemitone: (0.95 * width * scale.height) / usualRange };
}

/** Calls `segment` for each piece of a contour drawn around (0, 0), with fewer pieces the smaller it is. */
export function traceGlyph(
  values: Float32Array,
  middle: number,
  { width, pixelsPerSemitone }: GlyphSize,
  segment: (x0: number, y0: number, x1: number, y1: number) => void,
): void {
  const last = values.length - 1;
  if (last === 0) return segment(-width / 2, 0, width / 2, 0);
  const steps = Math.min(last, Math.ceil(width / 2));
  let [x0, y0] = [NaN, NaN];
  for (let step = 0; step <= steps; step++) {
    const index = Math.round((step * last) / steps);
    const x = width * (index / last - 0.5);
    const y = (middle - values[index]) * pixelsPerSemitone;
    if (Number.isNaN(y0) && !Number.isNaN(y)) segment(x, y, x, y);
    else if (!Number.isNaN(y)) segment(x0, y0, x, y);
    x0 = x;
    y0 = y;
  }
}

/** The middle of each contour's range, which lies on the row's place, and the range that most contours stay within. */
export function contourExtents(semitones: Ragged): { middles: Float32Array; usualRange: number } {
  const { values, offsets } = semitones;
  const middles = new Float32Array(raggedCount(semitones));
  const ranges = new Float32Array(middles.length);
  for (let row = 0; row < middles.length; row++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (values[at] < low) low = values[at];
      if (values[at] > high) high = values[at];
    }
    middles[row] = (low + high) / 2;
    ranges[row] = high >= low ? high - low : NaN;
  }
  return { middles, usualRange: quantile(ranges, 0.85) || 1 };
}
