import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { labelStyles } from '../../../corpus/labels/styles';
import { labelOf } from '../../../corpus/labels/labels';
import { orderColumnOf, sampledOpinions, sampledRows } from '../../../corpus/raters/sample-order';
import { raggedRow } from '../../../numeric/ragged';
import { clamp } from '../../../numeric/scalar';
import { isForElement, labelKeyOf } from '../../keyboard';
import { playing, playRow, prefetchRows, soundFailure, stop } from '../../sound/player';
import { column, columnNames, contours, editCells } from '../../state/corpus';
import { definitions } from '../../state/labels';
import { announce, notices } from '../../state/notices';
import { closePanel, dialog, openPanel, type Panel } from '../../state/panels';
import { preference } from '../../state/preferences';
import { closeQueue } from '../../state/queue';
import { select } from '../../state/selection';
import { Button } from '../../ui/button';
import { ContourChart } from '../../ui/contour-chart';
import { compareAgain } from './state';

/** Remembered, so that a page that reloads does not show the map in between. */
const blindColumn = preference('blindColumn', '');
const sample = computed(() =>
  sampledOpinions(columnNames.value).find(({ opinion }) => opinion === blindColumn.value),
);
const isBlind = computed(() => sample.value !== undefined);
const rows = computed(() => sampledRows(column(orderColumnOf(blindColumn.value))));
const answers = computed(() => rows.value.map((row) => labelOf(column(blindColumn.value)[row])));
/** One past the last row when the sample is finished. */
const place = signal(0);

/** The same labels and keys as on the map, with nothing to say how often each was used. */
const choices = computed(() => {
  const subject = sample.value?.subject ?? '';
  return labelStyles(definitions.value, subject, [...column(subject).map(labelOf), ...answers.value]);
});

const blindPanel: Panel = { title: 'Blind labelling', place: 'cover', Content: BlindPage };

export function labelBlind(opinion: string): void {
  blindColumn.value = opinion;
}

export function startBlindMode(): void {
  effect(() => {
    if (!isBlind.value) return;
    untracked(coverEditor);
    return () => {
      stop();
      closePanel('cover');
      // Commits made meanwhile were not heard of, because no command reaches a covered page.
      compareAgain();
    };
  });
}

function coverEditor(): void {
  batch(() => {
    closeQueue();
    select([]);
    dialog.value = undefined;
    notices.value = new Map();
    openPanel(blindPanel);
    moveTo(nextOpenPlace(0));
  });
}

function nextOpenPlace(from: number): number {
  const open = [answers.value.indexOf('', from), answers.value.indexOf('')].find((index) => index >= 0);
  return open ?? rows.value.length;
}

function moveTo(index: number): void {
  place.value = clamp(index, 0, rows.value.length);
  const isEnd = place.value === rows.value.length;
  announce(isEnd ? 'End of the sample.' : `Item ${place.value + 1} of ${rows.value.length}.`);
  replay();
  prefetchRows(rows.value.slice(place.value + 1, place.value + 3));
}

function replay(): void {
  const row = rows.value.at(place.value);
  if (row === undefined) stop();
  else void playRow(row);
}

function answer(label: string): void {
  const row = rows.value.at(place.value);
  if (row === undefined) return;
  editCells(label ? `Label ${label}` : 'Clear label', [{ row, column: blindColumn.value, value: label }]);
  if (label) moveTo(nextOpenPlace(place.value + 1));
}

const keyActions: Partial<Record<string, () => void>> = {
  ' ': replay,
  backspace: () => answer(''),
  arrowleft: () => moveTo(place.value - 1),
  arrowright: () => moveTo(place.value + 1),
};

function onKey(event: KeyboardEvent): void {
  const pressed = labelKeyOf(event);
  const choice = choices.value.find(({ key }) => key.toLowerCase() === pressed);
  const action = choice ? () => answer(choice.label) : keyActions[pressed ?? ''];
  if (!action || isForElement(event)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) action();
}

function BlindPage() {
  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
  // Off the buttons, Space replays the sound and does not press one again.
  useEffect(() => page.current?.focus(), [place.value, answers.value]);
  const row = rows.value.at(place.value);
  const done = answers.value.filter(Boolean).length;
  return (
    <main class="page blind stack" ref={page} tabIndex={-1}>
      <div class="row wrap">
        <h1 class="name">Blind labelling</h1>
        <Button icon="eye" onClick={() => labelBlind('')}>
          Leave and show the map
        </Button>
      </div>
      <progress aria-label="Labelled" value={done} max={rows.value.length} />
      <p class="muted">
        {done} of {rows.value.length} labelled into {blindColumn.value}. Save as usual; you can stop and go on
        later.
      </p>
      <div class="row">
        <Button
          icon="arrow-left"
          title="Previous"
          shortcut="←"
          disabled={place.value === 0}
          onClick={() => moveTo(place.value - 1)}
        />
        <strong class="blind-place">
          {row === undefined ? 'End of the sample' : `Item ${place.value + 1}`}
        </strong>
        <Button
          icon="arrow-right"
          title="Next"
          shortcut="→"
          disabled={row === undefined}
          onClick={() => moveTo(place.value + 1)}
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
        <ContourChart
          label="Pitch of this item"
          height={150}
          curves={[{ values: raggedRow(contours.value, row), color: 'currentColor' }]}
        />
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
        {choices.value.map(({ label, key, description }) => (
          <li key={label}>
            <button
              type="button"
              class="list-button"
              aria-current={answers.value[place.value] === label}
              onClick={() => answer(label)}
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
