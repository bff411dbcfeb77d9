import type { Tier } from '../../../formats/praat/textgrid';
import { box, isInView, tierPixels, type Layout } from './layout';

const leastLabelPixels = 7;

export function TierLayer({ tiers, layout }: { tiers: Tier[]; layout: Layout }) {
  const { x, left, right, tiersTop } = layout;
  return tiers.map((tier, index) => (
    <g class="tier" key={index} transform={`translate(0,${tiersTop + index * tierPixels})`}>
      <line class="rule" x1={left} x2={right} />
      {tier.kind === 'points'
        ? tier.points.map(({ seconds, label }, point) => (
            <g key={point} transform={`translate(${x(seconds)},0)`}>
              <path class="boundary" d={`M0,0v4M0,${tierPixels}v-4`} />
              <text y={tierPixels / 2}>{label}</text>
            </g>
          ))
        : tier.intervals
            .filter((interval) => isInView(layout, interval))
            .map((interval, place) => {
              const whole = box(layout, interval, 0, tierPixels);
              const from = Math.max(left, whole.x);
              const width = Math.min(right, whole.x + whole.width) - from;
              return (
                <g key={place}>
                  <line class="boundary" x1={whole.x} x2={whole.x} y2={tierPixels} />
                  {width > leastLabelPixels && (
                    // A nested picture clips the label to its interval.
                    <svg x={from} width={width} height={tierPixels}>
                      <title>{interval.label}</title>
                      <text x="50%" y="50%">
                        {interval.label}
                      </text>
                    </svg>
                  )}
                </g>
              );
            })}
    </g>
  ));
}
