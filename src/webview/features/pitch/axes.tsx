import type { RowPitch } from './row-pitch';
import { axisPixels, tierPixels, type Layout } from './layout';

const pitchTicksHz = [30, 40, 50, 75, 100, 150, 200, 300, 400, 600, 800, 1200, 1600, 2400];
const formantTicksHz = [1000, 2000, 3000, 4000];
const textPixels = 12;
const pixelsPerTimeTick = 90;
const longestTierName = 9;

export function Axes({ pitch, layout }: { pitch: RowPitch; layout: Layout }) {
  const { x, pitchY, spectrumY, left, right, spectrogramTop, tiersTop, axisTop } = layout;
  const referenceY = pitchY(pitch.referenceHz);
  const isClear = (y: number): boolean =>
    y > spectrogramTop + textPixels / 2 &&
    y < tiersTop - textPixels / 2 &&
    !(Math.abs(y - referenceY) < textPixels);
  const timeTicks = (right - left) / pixelsPerTimeTick;
  const hasFormants = spectrumY !== pitchY && pitch.inspection.recording.audio;
  return (
    <g class="axes">
      <rect class="frame" x={left} width={right - left} y={0.5} height={axisTop} />
      <g class="pitch-axis" transform={`translate(${right},0)`}>
        <text x={6} y={Math.max(textPixels / 2, spectrogramTop - textPixels / 2)}>
          f0 Hz
        </text>
        {pitchTicksHz
          .filter((hertz) => isClear(pitchY(hertz)))
          .map((hertz) => (
            <Tick key={hertz} y={pitchY(hertz)} side={1} label={hertz} />
          ))}
        {referenceY > spectrogramTop && referenceY < tiersTop && (
          <g class="reference">
            <title>The speaker's reference</title>
            <Tick y={referenceY} side={1} label={`${Math.round(pitch.referenceHz)} ref`} />
          </g>
        )}
      </g>
      <g class="left-axis" transform={`translate(${left},0)`}>
        {hasFormants &&
          formantTicksHz.map((hertz) => (
            <Tick key={hertz} y={spectrumY(hertz)} side={-1} label={`${hertz / 1000} kHz`} />
          ))}
        {pitch.inspection.tiers.map(({ name }, index) => (
          <text key={index} x={-6} y={tiersTop + (index + 0.5) * tierPixels}>
            <title>{name}</title>
            {name.length > longestTierName ? `${name.slice(0, longestTierName - 1)}…` : name}
          </text>
        ))}
      </g>
      {x.ticks(timeTicks).map((seconds) => (
        <g class="time-tick" key={seconds} transform={`translate(${x(seconds)},${axisTop})`}>
          <line y2={4} />
          <text y={axisPixels - 7}>{x.tickFormat(timeTicks, 'f')(seconds)} s</text>
        </g>
      ))}
    </g>
  );
}

function Tick({ y, side, label }: { y: number; side: 1 | -1; label: string | number }) {
  return (
    <g transform={`translate(0,${y})`}>
      <line x2={3 * side} />
      <text x={6 * side}>{label}</text>
    </g>
  );
}
