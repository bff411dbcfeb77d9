import { extent } from 'd3-array';
import { scaleLinear, scaleLog, type ScaleLinear, type ScaleLogarithmic } from 'd3-scale';
import type { PictureRequest } from '../../../analyses/pitch/picture';
import type { Stretch } from '../../../formats/audio/sound';
import { clamp } from '../../../numeric/scalar';
import type { RowPitch } from './row-pitch';

export const tierPixels = 22;
export const axisPixels = 18;
export const flagPixels = 14;
const margins = { left: 58, right: 56 };
const leastSpectrogramPixels = 110;
const formantCeilingHz = 5000;
/** So many times the highest pitch are shown with a narrow band. */
const harmonicsShown = 3;
const headroom = 1.15;

/** From top to bottom: the waveform, the spectrogram with the pitch, the tiers and the time axis. */
export interface Layout {
  left: number;
  right: number;
  spectrogramTop: number;
  tiersTop: number;
  axisTop: number;
  x: ScaleLinear<number, number>;
  pitchY: ScaleLogarithmic<number, number>;
  /** With a narrow band it is `pitchY`, so a true track lies on the first harmonic. */
  spectrumY: ScaleLinear<number, number>;
}

export function layOut(
  pitch: RowPitch,
  shown: Stretch,
  band: PictureRequest['band'],
  size: { width: number; height: number },
): Layout {
  const { tiers, voice, recording } = pitch.inspection;
  const room = size.height - axisPixels - tiers.length * tierPixels;
  const spectrogramTop = recording.audio ? Math.round(clamp(0.22 * room, 28, 90)) : flagPixels;
  const tiersTop = Math.max(Math.floor(room), spectrogramTop + leastSpectrogramPixels);
  const [left, right] = [margins.left, Math.max(margins.left + 1, Math.floor(size.width) - margins.right)];

  const [lowestHz, highestHz] = extent([
    voice.floorHz,
    voice.ceilingHz,
    ...extent(pitch.track.f0Hz),
    ...extent(pitch.points, ({ hertz }) => hertz),
  ] as number[]) as number[];
  const topHz = highestHz * (band === 'narrow' ? harmonicsShown : headroom);
  const pitchY = scaleLog([lowestHz / headroom, topHz], [tiersTop, spectrogramTop]);
  return {
    left,
    right,
    spectrogramTop,
    tiersTop,
    axisTop: tiersTop + tiers.length * tierPixels,
    x: scaleLinear([shown.startSeconds, shown.endSeconds], [left, right]),
    pitchY,
    spectrumY: band === 'narrow' ? pitchY : scaleLinear([0, formantCeilingHz], [tiersTop, spectrogramTop]),
  };
}

/** The attributes of a rectangle over a stretch. */
export function box({ x }: Layout, { startSeconds, endSeconds }: Stretch, top: number, bottom: number) {
  return {
    x: x(startSeconds),
    width: Math.max(0, x(endSeconds) - x(startSeconds)),
    y: top,
    height: bottom - top,
  };
}

export function isInView({ x }: Layout, { startSeconds, endSeconds }: Stretch): boolean {
  const [from, to] = x.domain();
  return endSeconds >= from && startSeconds <= to;
}
