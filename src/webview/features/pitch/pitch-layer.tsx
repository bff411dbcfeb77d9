import { line } from 'd3-shape';
import { doubtTitles, smoothStretches } from '../../../signal/pitch/doubts';
import { frameTime, pitchAt, sliceTrack, type PitchTrack } from '../../../signal/pitch/track';
import { creakStretches } from '../../../signal/sampling/creak-cell';
import { contributions, type TrackCurve } from '../../feature';
import { box, flagPixels, isInView, type Layout } from './layout';
import type { RowPitch } from './row-pitch';

const curveColors = ['#d1007a', '#00874a', '#7a3fd1'];

const pixelsPerLetter = 6;

/** The curves that other features have for a row. */
export function curvesOver(row: number) {
  const sources = Array.from(
    contributions('trackCurves').flatMap((curves) => Object.entries(curves)),
    ([name, source], index) => ({
      name,
      color: curveColors[index % curveColors.length],
      curves: source(row),
    }),
  );
  return sources.filter(({ curves }) => curves.length > 0);
}

/** The track, with its doubts, its stored points and other features' curves. */
export function PitchLayer({ pitch, layout }: { pitch: RowPitch; layout: Layout }) {
  const { x, pitchY, left, right, spectrogramTop, tiersTop } = layout;
  const { track, inspection, points, doubts, isCorrected } = pitch;
  const trace = trackPath(track, layout);
  const levels = [inspection.voice.floorHz, inspection.voice.ceilingHz];
  return (
    <>
      {creakStretches(track)
        .filter((stretch) => isInView(layout, stretch))
        .map((stretch) => {
          const band = box(layout, stretch, tiersTop - flagPixels, tiersTop);
          return (
            <g class="creak" key={stretch.startSeconds}>
              <rect {...band} />
              {band.width > pixelsPerLetter * 'Creak'.length && (
                <text x={band.x + band.width / 2} y={tiersTop - flagPixels / 2}>
                  Creak
                </text>
              )}
            </g>
          );
        })}
      {doubts
        .filter((doubt) => isInView(layout, doubt))
        .map((doubt) => {
          const flag = box(layout, doubt, spectrogramTop - flagPixels, spectrogramTop);
          const title = doubtTitles[doubt.kind];
          return (
            <g class="doubt" key={`${doubt.kind} ${doubt.startSeconds}`}>
              <title>{title}</title>
              <rect {...box(layout, doubt, spectrogramTop, tiersTop)} />
              <rect class="flag" {...flag} />
              <text x={flag.x + flag.width / 2} y={spectrogramTop - flagPixels / 2}>
                {flag.width > pixelsPerLetter * title.length ? title : '?'}
              </text>
            </g>
          );
        })}
      {levels.map((hertz) => (
        <line key={hertz} class="bound" x1={left} x2={right} y1={pitchY(hertz)} y2={pitchY(hertz)} />
      ))}
      {isCorrected && <path class="uncorrected" d={trackPath(inspection.track, layout)} />}
      <path class="halo" d={trace} />
      <path class="track" d={trace} />
      {curvesOver(pitch.row).map(({ name, color, curves }) => {
        const path = curves.map((curve) => curvePath(curve, layout)).join('');
        return (
          <g key={name}>
            <path class="halo" d={path} />
            <path class="curve" stroke={color} d={path} />
          </g>
        );
      })}
      {points.map(
        ({ seconds, hertz }, point) =>
          hertz > 0 && (
            <circle
              key={point}
              class={pitchAt(track, seconds) ? 'point' : 'point bridged'}
              cx={x(seconds)}
              cy={pitchY(hertz)}
              r={3}
            />
          ),
      )}
    </>
  );
}

/** It breaks at a jump, which is no movement of the voice. */
function trackPath(whole: PitchTrack, layout: Layout): string {
  const [startSeconds, endSeconds] = layout.x.domain();
  const track = sliceTrack(whole, {
    startSeconds: startSeconds - whole.stepSeconds,
    endSeconds: endSeconds + whole.stepSeconds,
  });
  return smoothStretches(track)
    .map((stretch) => sliceTrack(track, stretch))
    .map((run) =>
      curvePath(
        { hertz: run.f0Hz, timesSeconds: Array.from(run.f0Hz, (_, frame) => frameTime(run, frame)) },
        layout,
      ),
    )
    .join('');
}

function curvePath({ timesSeconds, hertz }: TrackCurve, { x, pitchY }: Layout): string {
  const path = line<number>(
    (_, index) => x(timesSeconds[index]),
    (value) => pitchY(value),
  )
    .defined((value) => value > 0)
    .digits(1);
  return path(Array.from(hertz)) ?? '';
}
