import { area } from 'd3-shape';
import { useMemo, useRef } from 'preact/hooks';
import type { PictureRequest, SoundPicture } from '../../../analyses/pitch/picture';
import { messageOf } from '../../../base/errors';
import { runJob } from '../../host/jobs';
import { useOutcome } from '../../ui/status';
import { box, type Layout } from './layout';

/** While the view is moving, the last picture is stretched to fit. */
const settleMs = 60;

/** The waveform and the spectrogram. */
export function SoundLayer({
  path,
  channel,
  band,
  layout,
}: {
  path: string;
  channel?: number;
  band: PictureRequest['band'];
  layout: Layout;
}) {
  const { x, spectrumY, left, right, spectrogramTop, tiersTop } = layout;
  const [startSeconds, endSeconds] = x.domain();
  const rows = tiersTop - spectrogramTop;
  const last = useRef<SoundPicture>();
  const { value, error } = useOutcome(
    async ({ signal }) => {
      if (last.current) await new Promise((resolve) => setTimeout(resolve, settleMs));
      signal.throwIfAborted();
      const rowsHz = Float32Array.from({ length: rows }, (_, row) =>
        spectrumY.invert(spectrogramTop + row + 0.5),
      );
      return runJob(
        'pitch.pictureSound',
        { path, channel, stretch: { startSeconds, endSeconds }, columns: right - left, rowsHz, band },
        { quick: true },
      );
    },
    [path, channel, band, startSeconds, endSeconds, right, rows, ...spectrumY.domain()],
  );
  const picture = (last.current = value ?? last.current);
  const shapes = useMemo(
    () => picture && { wave: waveOutline(picture), shades: shadesImage(picture) },
    [picture],
  );

  if (error !== undefined)
    return (
      <text x={left + 6} y={18}>
        {messageOf(error)}
      </text>
    );
  if (!picture || !shapes) return null;
  return (
    <>
      <svg
        {...box(layout, picture.stretch, 2, spectrogramTop - 2)}
        viewBox={`0 -1 ${picture.crests.length} 2`}
        preserveAspectRatio="none"
      >
        <path class="wave" d={shapes.wave} />
      </svg>
      <foreignObject {...box(layout, picture.stretch, spectrogramTop, tiersTop)}>
        <canvas class="spectrogram" ref={(canvas) => void (canvas && paint(canvas, shapes.shades))} />
      </foreignObject>
    </>
  );
}

function waveOutline({ troughs, crests }: SoundPicture): string {
  const outline = area<number>(
    (_, column) => column + 0.5,
    (trough) => -trough,
    (_, column) => -crests[column],
  );
  return outline(troughs) ?? '';
}

function shadesImage({ shades, crests }: SoundPicture): ImageData {
  const image = new ImageData(crests.length, shades.length / crests.length);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < shades.length; at++) pixels[at] = 0xff000000 + 0x010101 * shades[at];
  return image;
}

function paint(canvas: HTMLCanvasElement, image: ImageData): void {
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}
