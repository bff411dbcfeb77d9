import { useComputed } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { PictureRequest } from '../../../analyses/pitch/picture';
import type { Inspection } from '../../../analyses/pitch/row';
import { isForElement } from '../../keyboard';
import { generation } from '../../state/corpus';
import { setUnvoiceStretch } from '../../state/labelling';
import { attempt } from '../../state/notices';
import type { Panel } from '../../state/page-state';
import { openPanel } from '../../state/panels';
import { preference } from '../../state/preferences';
import { focus, isAtQueueRow, queue } from '../../state/targets';
import { Awaited, ErrorText, useOutcome } from '../../ui/status';
import { actionForKey, actionsOn } from './actions';
import { Controls, Legend } from './controls';
import { Figure } from './figure';
import { inspect } from './load';
import { rowPitchOf } from './row-pitch';
import { TimeView } from './time-view';

type KeyHandler = (event: KeyboardEvent) => (() => unknown) | undefined;

export const inspectorPanel: Panel = { title: 'Pitch track', place: 'bottom', Content: Inspector };
export const doubtfulQueueTitle = 'Doubtful pitch tracks';

const band = preference<PictureRequest['band']>('spectrogramBand', 'broad');
const keyHint =
  'Pitch track. Comma and full stop select a voiced stretch. Up doubles it, Down halves it, Delete unvoices it.';

export function openInspector(): void {
  openPanel(inspectorPanel);
}

/** It outlives each row, so that it keeps the keyboard while the user steps through a queue. */
function Inspector() {
  const row = focus.value;
  const element = useRef<HTMLDivElement>(null);
  const keys = useRef<KeyHandler>(null);
  useLayoutEffect(() => {
    element.current?.focus();
    return () => document.querySelector<HTMLElement>('[data-keyboard-home]:not(.inspector)')?.focus();
  }, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    // While a row is loading, Delete must not fall through to the map and clear its label.
    const action = keys.current
      ? keys.current(event)
      : /^(Delete|Backspace|Arrow)/.test(event.key) && (() => undefined);
    if (!action || isForElement(event)) return;
    event.preventDefault();
    event.stopPropagation();
    // A held arrow moves the cursor, but must not double the pitch again and again.
    if (!event.repeat || !/^Arrow(Up|Down)$/.test(event.key)) attempt(action);
  };
  return (
    <div
      class="inspector"
      ref={element}
      role="application"
      data-keyboard-home
      aria-label={keyHint}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {row === undefined ? (
        <p class="muted">Select a contour to see its recording and pitch track.</p>
      ) : (
        <LoadedRow key={`${generation.value} ${row}`} row={row} keys={keys} />
      )}
    </div>
  );
}

function LoadedRow({ row, keys }: { row: number; keys: RefObject<KeyHandler> }) {
  const outcome = useOutcome(({ signal }) => inspect(row, signal), [row]);
  return (
    <Awaited outcome={outcome}>
      {(inspection) => <InspectedRow row={row} inspection={inspection} keys={keys} />}
    </Awaited>
  );
}

function InspectedRow({
  row,
  inspection,
  keys,
}: {
  row: number;
  inspection: Inspection;
  keys: RefObject<KeyHandler>;
}) {
  const pitch = useComputed(() => rowPitchOf(row, inspection)).value;
  const view = useMemo(() => new TimeView(inspection.extent), [inspection]);
  const actions = actionsOn(pitch, view);
  useLayoutEffect(() => {
    keys.current = (event) => actionForKey(event, actions, view);
    return () => (keys.current = null);
  });
  const hasStretch = view.selection !== undefined;
  useLayoutEffect(() => {
    setUnvoiceStretch(hasStretch ? () => actions.correct('unvoice') : undefined);
    return () => setUnvoiceStretch(undefined);
  }, [hasStretch, pitch, view]);
  useLayoutEffect(() => {
    const suspect = pitch.doubts.find(({ kind }) => kind !== 'sparse');
    if (suspect && pitch.isOurs && isAtQueueRow.peek() && queue.peek()?.title === doubtfulQueueTitle)
      view.select(suspect);
  }, [view]);
  const problem = pitch.problem ?? inspection.textGridProblem;
  return (
    <>
      <Controls pitch={pitch} view={view} actions={actions} band={band} />
      {problem && <ErrorText error={problem} />}
      <Figure pitch={pitch} view={view} band={band.value} />
      <Legend pitch={pitch} view={view} />
    </>
  );
}
