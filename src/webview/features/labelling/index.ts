import { computed, effect } from '@preact/signals';
import type { Feature } from '../../feature';
import { restingPoints } from '../../map/view';
import { prefetchRows } from '../../sound/player';
import {
  accept,
  back,
  clearLabel,
  escape,
  listenThrough,
  moveTowards,
  nextUnlabelled,
  reject,
  replay,
  skip,
  toggleUnsure,
} from '../../state/labelling';
import { adoptListedKeys } from '../../state/labels';
import { focus, queue } from '../../state/targets';
import { chooseLabelColumn } from './column-dialog';
import { ItemRemarks } from './item-card';
import { showKeys } from './keys-dialog';
import { editLabel } from './label-dialog';
import './labelling.css';
import { editNote } from './note-dialog';

export const feature: Feature = {
  commands: {
    next: skip,
    back,
    replay,
    accept,
    reject,
    escape,
    listenThrough,
    showKeys,
    adoptListedKeys,
    clearLabel,
    unsure: toggleUnsure,
    note: editNote,
    addLabel: () => editLabel(),
    labelColumn: chooseLabelColumn,
    moveLeft: () => moveTowards(-1, 0),
    moveRight: () => moveTowards(1, 0),
    moveUp: () => moveTowards(0, -1),
    moveDown: () => moveTowards(0, 1),
  },
  ItemDetails: ItemRemarks,
  start: fetchSoundsAhead,
};

function fetchSoundsAhead(): void {
  // Fetching any one row wakes the decoder, so that the first click is as quick as the rest.
  const isPlaced = computed(() => restingPoints.value.length > 0);
  effect(() => {
    if (focus.value === undefined) return void (isPlaced.value && prefetchRows([0]));
    const timer = setTimeout(() => queue.value ?? prefetchRows([nextUnlabelled() ?? []].flat()));
    return () => clearTimeout(timer);
  });
}
