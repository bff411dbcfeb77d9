import { effect } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { raggedRow } from '../../../numeric/ragged';
import { isForElement, pressOf } from '../../keyboard';
import { playing, soundFailure, stop } from '../../sound/player';
import {
  blindAnswers,
  blindColumn,
  blindPlace,
  blindRow,
  blindRows,
  isBlind,
  labelBlind,
} from '../../state/blind';
import { contours, hasContours } from '../../state/corpus';
import { applyLabel, back, replay, skip } from '../../state/labelling';
import { styles } from '../../state/labels';
import type { Panel } from '../../state/page-state';
import { closePanel, openPanel } from '../../state/panels';
import { Button } from '../../ui/button';
import { ContourChart } from '../../ui/contour-chart';
import { compareAgain } from './state';

const blindPanel: Panel = { title: 'Blind labelling', place: 'cover', Content: BlindPage };

export function startBlindMode(): void {
  effect(() => {
    if (!isBlind.value) return;
    openPanel(blindPanel);
    return () => {
      stop();
      closePanel('cover');
      // Commits made meanwhile were not heard of, because no command reaches a covered page.
      compareAgain();
    };
  });
}

const keyActions: Partial<Record<string, () => void>> = {
  ' ': replay,
  Backspace: () => applyLabel(''),
  ArrowLeft: back,
  ArrowRight: skip,
};

function onKey(event: KeyboardEvent): void {
  const action = keyActions[event.key];
  if (!action || pressOf(event).hasModifier || isForElement(event)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) action();
}

function BlindPage() {
  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    document.addEventListener('keydown', onKey, true);
    return () => document.removeEventListener('keydown', onKey, true);
  }, []);
  // Off the buttons, Space replays the sound and does not press one again.
  useEffect(() => page.current?.focus(), [blindPlace.value, blindAnswers.value]);
  const row = blindRow.value;
  const done = blindAnswers.value.filter(Boolean).length;
  return (
    <main class="page blind stack" ref={page} tabIndex={-1}>
      <div class="row wrap">
        <h1 class="name">Blind labelling</h1>
        <Button icon="eye" onClick={() => labelBlind('')}>
          Leave and show the map
        </Button>
      </div>
      <progress aria-label="Labelled" value={done} max={blindRows.value.length} />
      <p class="muted">
        {done} of {blindRows.value.length} labelled into {blindColumn.value}. Save as usual; you can stop and
        go on later.
      </p>
      <div class="row">
        <Button
          icon="arrow-left"
          title="Previous"
          shortcut="←"
          disabled={blindPlace.value === 0}
          onClick={back}
          repeatable
        />
        <strong class="blind-place">
          {row === undefined ? 'End of the sample' : `Item ${blindPlace.value + 1}`}
        </strong>
        <Button
          icon="arrow-right"
          title="Next"
          shortcut="→"
          disabled={row === undefined}
          onClick={skip}
          repeatable
        />
      </div>
      {row !== undefined && <Item row={row} />}
    </main>
  );
}

function Item({ row }: { row: number }) {
  return (
    <div class="blind-item" data-playing={playing.value?.row === row}>
      <div class="stack">
        {hasContours.value && (
          <ContourChart
            label="Pitch of this item"
            height={150}
            curves={[{ values: raggedRow(contours.value, row), color: 'currentColor' }]}
          />
        )}
        <Button icon={playing.value ? 'unmute' : 'play'} shortcut="Space" onClick={replay}>
          Play
        </Button>
        {/* The failure's own message would name the file. */}
        {soundFailure.value?.row === row && (
          <p role="alert">
            This item's recording cannot be played
            {soundFailure.value.isHummed && ', so its contour is hummed'}. Leave blind mode to see why.
          </p>
        )}
      </div>
      <ul>
        {styles.value.map(({ label, key, description }) => (
          <li key={label}>
            <button
              type="button"
              class="list-button"
              aria-current={blindAnswers.value[blindPlace.value] === label}
              onClick={() => applyLabel(label)}
            >
              {key && <kbd aria-hidden="true">{key.toUpperCase()}</kbd>}
              <span class="blind-choice">
                {label}
                <small>{description}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
