import { median } from 'd3-array';
import { lengthOf } from '../../../corpus/keys/stretches';
import { smoothStretches } from '../../../signal/pitch/doubts';
import { pitchAt, sliceTrack } from '../../../signal/pitch/track';
import { editor } from '../../host/connection';
import { announce, inform } from '../../state/notices';
import { percent } from '../../ui/format';
import { correct, removeCorrections, type CorrectionKind } from './correct';
import { humStretch, playStretch } from './listen';
import type { RowPitch } from './row-pitch';
import type { TimeView } from './time-view';

export type Actions = ReturnType<typeof actionsOn>;

const cursorStepsPerView = 100;

/** What the buttons and the keys do. */
export function actionsOn(pitch: RowPitch, view: TimeView) {
  const heard = () => view.selection ?? view.shown.peek();
  const tell = (): void => announce(describeMarks(pitch, view));
  return {
    play: () => playStretch(pitch, heard()),
    hum: () => humStretch(pitch, heard()),
    correct: (kind: CorrectionKind) =>
      view.selection
        ? correct(pitch, kind, view.selection, editor.cell)
        : inform('Select a stretch of the track first.'),
    removeCorrections: () => removeCorrections(pitch, editor.cell),
    step(direction: number, extending: boolean) {
      const shown = view.shown.peek();
      view.moveCursor(
        (view.marks.peek()?.cursor ?? shown.startSeconds) +
          (direction * lengthOf(shown)) / cursorStepsPerView,
        extending,
      );
      tell();
    },
    selectVoiced(direction: number) {
      const from = view.selection?.startSeconds ?? view.marks.peek()?.cursor ?? -direction * Infinity;
      const stretches = smoothStretches(pitch.track).filter(
        ({ startSeconds }) => direction * (startSeconds - from) > 0.75 * pitch.track.stepSeconds,
      );
      const next = stretches.at(direction > 0 ? 0 : -1);
      if (next) view.select(next);
      tell();
    },
  };
}

export function describeMarks({ track }: RowPitch, { selection, marks }: TimeView): string {
  if (selection) {
    const hertz = median(sliceTrack(track, selection).f0Hz);
    const times = `${selection.startSeconds.toFixed(3)}–${selection.endSeconds.toFixed(3)} s`;
    return `${times}, ${hertz ? `median ${hertz.toFixed(0)} Hz` : 'unvoiced'}`;
  }
  if (!marks.value) return '';
  const { cursor } = marks.value;
  const hertz = pitchAt(track, cursor);
  const voicing = track.voicing[Math.round((cursor - track.startSeconds) / track.stepSeconds)] ?? 0;
  return `${cursor.toFixed(3)} s, ${hertz ? `${hertz.toFixed(1)} Hz` : 'unvoiced'}, voicing ${percent(voicing)}`;
}

/** Undefined for a key that keeps the meaning it has on the map. */
export function actionForKey(
  { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent,
  actions: Actions,
  view: TimeView,
): (() => unknown) | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  const keys: Record<string, (() => unknown) | undefined> = {
    ArrowLeft: () => actions.step(-1, shiftKey),
    ArrowRight: () => actions.step(1, shiftKey),
    ',': () => actions.selectVoiced(-1),
    '.': () => actions.selectVoiced(1),
    ArrowUp: () => actions.correct('double'),
    ArrowDown: () => actions.correct('halve'),
    Delete: () => actions.correct('unvoice'),
    Backspace: () => actions.correct('unvoice'),
    ' ': actions.play,
    h: actions.hum,
    '=': () => view.zoom(0.5),
    '+': () => view.zoom(0.5),
    '-': () => view.zoom(2),
    f: () => view.showAll(),
    Escape: view.marks.peek() && (() => (view.marks.value = undefined)),
  };
  return keys[key];
}
