import { batch, computed } from '@preact/signals';
import { orderColumnOf, sampledOpinions, sampledRows } from '../../corpus/raters/sample-order';
import { clamp } from '../../numeric/scalar';
import { column, columnNames, labelsIn } from './corpus';
import { announce } from './notices';
import { preference } from './preferences';
import { field, ports, update } from './store';

/** Remembered, so that a page that reloads does not show the map in between. */
const stored = preference('blindColumn', '');

export const blindColumn = computed(() => stored.value);
export const isBlind = computed(() =>
  sampledOpinions(columnNames.value).some(({ opinion }) => opinion === blindColumn.value),
);
export const blindRows = computed(() => sampledRows(column(orderColumnOf(blindColumn.value))));
export const blindAnswers = computed(() => blindRows.value.map((row) => labelsIn(blindColumn.value)[row]));
export const blindPlace = field('blindPlace');
export const blindRow = computed(() => blindRows.value.at(blindPlace.value));

/** The empty string leaves the blind page. */
export function labelBlind(opinion: string): void {
  stored.value = opinion;
}

/** Takes down all that could give away a first label. */
export function enterBlindPage(): void {
  batch(() => {
    update({ queue: undefined, focus: undefined, picked: [], dialog: undefined, notices: new Map() });
    moveToOpenItem(0);
  });
}

export function moveToOpenItem(from: number): void {
  const answers = blindAnswers.peek();
  moveToItem([answers.indexOf('', from), answers.indexOf('')].find((place) => place >= 0) ?? answers.length);
}

export function moveToItem(wanted: number): void {
  const rows = blindRows.peek();
  const place = clamp(wanted, 0, rows.length);
  update({ blindPlace: place });
  if (place === rows.length) {
    announce('End of the sample.');
    return ports.stopSound();
  }
  announce(`Item ${place + 1} of ${rows.length}.`);
  void ports.playRow(rows[place]);
  ports.prefetchRows(rows.slice(place + 1, place + 3));
}
