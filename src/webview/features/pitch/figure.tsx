import { useSignal } from '@preact/signals';
import type { TargetedPointerEvent, TargetedMouseEvent, TargetedWheelEvent } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { PictureRequest } from '../../../analyses/pitch/picture';
import type { Stretch } from '../../../formats/audio/sound';
import { clamp } from '../../../numeric/scalar';
import { smoothStretches } from '../../../signal/pitch/doubts';
import { usePlayHead } from '../../sound/play-head';
import { playing } from '../../sound/player';
import { Axes } from './axes';
import { axisPixels, box, layOut, tierPixels, type Layout } from './layout';
import { playbackStart } from './listen';
import { PitchLayer } from './pitch-layer';
import type { RowPitch } from './row-pitch';
import { SoundLayer } from './sound-layer';
import { TierLayer } from './tier-layer';
import type { TimeView } from './time-view';

interface FigureProps {
  pitch: RowPitch;
  view: TimeView;
  band: PictureRequest['band'];
}

/** A pointer that moves less than this has clicked. */
const dragPixels = 3;
const wheelPixelsPerDoubling = 200;

export function Figure(props: FigureProps) {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSignal<{ width: number; height: number } | undefined>(undefined);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => void (width > 0 && (size.value = { width, height })),
    );
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="figure" ref={frame} tabIndex={0} role="group" aria-label="Sound, pitch and tiers">
      {size.value && <Drawing {...props} size={size.value} />}
    </div>
  );
}

function Drawing({ pitch, view, band, size }: FigureProps & { size: { width: number; height: number } }) {
  const shown = view.shown.value;
  const layout = useMemo(() => layOut(pitch, shown, band, size), [pitch, shown, band, size]);
  const { left, right, spectrogramTop, tiersTop, axisTop } = layout;
  const { recording, tiers, stretch, extent } = pitch.inspection;
  const outside = stretch
    ? [
        { ...extent, endSeconds: stretch.startSeconds },
        { ...extent, startSeconds: stretch.endSeconds },
      ]
    : [];
  return (
    <svg
      width={size.width}
      height={axisTop + axisPixels}
      aria-hidden="true"
      {...pointerHandlers(pitch, view, layout)}
    >
      <svg x={left} width={right - left} height={axisTop} viewBox={`${left} 0 ${right - left} ${axisTop}`}>
        <rect class="paper" {...box(layout, shown, spectrogramTop, tiersTop)} />
        {recording.audio && (
          <SoundLayer path={recording.audio} channel={recording.channel} band={band} layout={layout} />
        )}
        <TierLayer tiers={tiers} layout={layout} />
        <PitchLayer pitch={pitch} layout={layout} />
        {outside.map((side, index) => (
          <rect key={index} class="outside" {...box(layout, side, 0, axisTop)} />
        ))}
        <Marks view={view} layout={layout} />
        <PlayHead pitch={pitch} layout={layout} />
      </svg>
      <Axes pitch={pitch} layout={layout} />
    </svg>
  );
}

function Marks({ view, layout }: { view: TimeView; layout: Layout }) {
  const cursor = view.marks.value?.cursor;
  if (cursor === undefined) return null;
  return (
    <>
      {view.selection && <rect class="selection" {...box(layout, view.selection, -1, layout.axisTop + 1)} />}
      <line class="cursor" x1={layout.x(cursor)} x2={layout.x(cursor)} y2={layout.axisTop} />
    </>
  );
}

function PlayHead({ pitch, layout }: { pitch: RowPitch; layout: Layout }) {
  const startSeconds = playbackStart(pitch);
  const timeAxis = useRef(layout.x);
  timeAxis.current = layout.x;
  const head = usePlayHead<SVGLineElement>(
    startSeconds === undefined ? undefined : playing.value,
    (element, seconds) =>
      element.setAttribute('transform', `translate(${timeAxis.current((startSeconds ?? 0) + seconds)},0)`),
  );
  return startSeconds === undefined ? null : <line ref={head} class="play-head" y2={layout.axisTop} />;
}

function pointerHandlers(
  { track, inspection }: RowPitch,
  view: TimeView,
  { x, left, right, tiersTop }: Layout,
) {
  const placeOf = ({ clientX, clientY, currentTarget }: TargetedMouseEvent<SVGSVGElement>) => {
    const corner = currentTarget.getBoundingClientRect();
    const seconds = x.invert(clamp(clientX - corner.x, left, right));
    const tier = inspection.tiers[Math.floor((clientY - corner.y - tiersTop) / tierPixels)];
    return { seconds, intervals: tier?.kind === 'intervals' ? tier.intervals : undefined };
  };
  const selectAt = (seconds: number, stretches: Stretch[]): void => {
    const stretch = stretches.find(
      ({ startSeconds, endSeconds }) => startSeconds <= seconds && seconds <= endSeconds,
    );
    if (stretch) view.select(stretch);
  };
  return {
    onPointerDown(event: TargetedPointerEvent<SVGSVGElement>) {
      const { seconds, intervals } = placeOf(event);
      if (intervals) return selectAt(seconds, intervals);
      event.currentTarget.setPointerCapture(event.pointerId);
      view.moveCursor(seconds, event.shiftKey);
    },
    onPointerMove(event: TargetedPointerEvent<SVGSVGElement>) {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const { seconds } = placeOf(event);
      if (Math.abs(x(seconds) - x(view.marks.peek()?.anchor ?? seconds)) >= dragPixels)
        view.moveCursor(seconds, true);
    },
    onDblClick(event: TargetedMouseEvent<SVGSVGElement>) {
      const { seconds, intervals } = placeOf(event);
      selectAt(seconds, intervals ?? smoothStretches(track));
    },
    onWheel(event: TargetedWheelEvent<SVGSVGElement>) {
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      if (event.ctrlKey || event.metaKey)
        view.zoom(2 ** (event.deltaY / wheelPixelsPerDoubling), placeOf(event).seconds);
      else if (sideways !== 0) view.pan(sideways / (right - left));
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
