import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import { givesSemitones } from '../../corpus/contours/pitch-scale';
import { corpus } from '../state/corpus';

export interface Curve {
  /** Semitones, drawn evenly across the chart. NaN is a gap. */
  values: ArrayLike<number>;
  color: string;
  style?: 'main' | 'faint' | 'dashed';
}

const width = 280;
const left = 34;
const margin = 7;
/** A smaller axis would make a level contour look like a tune. */
const leastSpanSemitones = 10;

export function curvePath(
  values: ArrayLike<number>,
  x: (share: number) => number,
  y: (value: number) => number,
): string {
  const list = values.length === 1 ? [values[0], values[0]] : Array.from(values);
  const path = line<number>((_, index) => x(index / (list.length - 1)), y)
    .defined(Number.isFinite)
    .digits(1);
  return path(list) ?? '';
}

export function semitoneRange(curves: readonly ArrayLike<number>[]): [number, number] {
  const [low = 0, high = 0] = extent(curves.flatMap((values) => extent(Array.from(values))) as number[]);
  const padding = Math.max(0, leastSpanSemitones - (high - low)) / 2;
  return [low - padding, high + padding];
}

/** Contours on one semitone axis. It fills the width that it is given. */
export function ContourChart({
  curves,
  label,
  height = 120,
}: {
  curves: readonly Curve[];
  label: string;
  height?: number;
}) {
  const y = scaleLinear(semitoneRange(curves.map(({ values }) => values)), [height - margin, margin]);
  const unit = corpus.value?.contours.unit ?? 'normalised';
  const x = scaleLinear([left + margin, width - margin]);
  return (
    <svg class="contour-chart" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={label}>
      {y.ticks(4).map((tick) => (
        <g key={tick} class={tick === 0 ? 'tick zero' : 'tick'} transform={`translate(0,${y(tick)})`}>
          <line x1={left} x2={width} />
          <text x={left - 5} dy="0.32em">
            {givesSemitones(unit) && y.tickFormat(4)(tick)}
          </text>
        </g>
      ))}
      <text transform={`translate(8,${height / 2}) rotate(-90)`} class="unit">
        {givesSemitones(unit) ? 'semitones' : 'pitch'}
      </text>
      {curves.map(({ values, color, style = 'main' }, index) => (
        <path key={index} class={style} stroke={color} d={curvePath(values, x, y)} />
      ))}
    </svg>
  );
}
