import { computed } from '@preact/signals';
import type { Side } from '../../corpus/compare/align';
import { choicesAmong } from '../../corpus/compare/cell-groups';
import type { OpenClash } from '../../corpus/table/working-copy';
import { clashes, corpus, editCells } from './corpus';
import type { Queue } from './page-state';
import { closeQueue, continueQueue, startQueue } from './queue';
import { current } from './store';

/** The clashing cells of a row that are taken from one side together. */
export type Choice = OpenClash[];

type Explain = (choice: Choice) => ReturnType<Required<Queue>['explain']>;

export const openChoices = computed(() =>
  choicesAmong(clashes.value, ({ row }) => row).filter(([{ row }]) => row >= 0),
);

/** `ours` is always the user's own side. */
export function sideNamesOf([{ isMarked }]: Choice): Record<Side, string> {
  if (!isMarked) return { ours: 'your unsaved edit', theirs: 'the file on disk' };
  return corpus.value?.sideNames ?? { ours: 'the first side', theirs: 'the second side' };
}

/** Whatever the filter. `explain` is given the choice as it now is. */
export function goThroughClashes(explain?: Explain): void {
  startQueue(queueOfClashes(explain));
}

/** The choices that are between the same two sides as the first. */
export const choicesAlike = computed(() =>
  openChoices.value.filter(([{ isMarked }]) => isMarked === openChoices.value[0][0].isMarked),
);

export function takeAllFrom(side: Side): void {
  const choices = choicesAlike.peek();
  if (current().queue?.isOfClashes) closeQueue();
  answer(`Take all from ${sideNamesOf(choices[0])[side]}`, choices, side);
}

function queueOfClashes(explain?: Explain): Queue {
  const asked = openChoices.peek();
  const choiceAt = (index: number): Choice =>
    asked[index].map(
      (old) => clashes.value.find(({ row, column }) => row === old.row && column === old.column) ?? old,
    );
  const isUniform = choicesAlike.peek().length === asked.length;
  const names = asked.length > 0 && isUniform ? sideNamesOf(asked[0]) : { ours: 'mine', theirs: 'theirs' };
  const action = (side: Side, title: string): Queue['accept'] => ({
    title,
    run: (_, index) => answer(title, [choiceAt(index)], side),
  });
  return {
    title: 'Clashes',
    isOfClashes: true,
    rows: asked.map(([{ row }]) => row),
    columns: asked.map(([{ column }]) => column),
    explain: (_, index) => explain?.(choiceAt(index)),
    accept: action('ours', `Keep ${names.ours}`),
    reject: action('theirs', `Take ${names.theirs}`),
    resume() {
      const next = queueOfClashes(explain);
      const index = next.rows.indexOf(current().focus ?? -1);
      if (next.rows.length > 0) continueQueue(next, Math.max(0, index), index >= 0);
    },
  };
}

function answer(title: string, choices: readonly Choice[], side: Side): void {
  const [removed, kept] = [true, false].map((isRemoved) =>
    choices.filter(([{ removedBy }]) => (removedBy === side) === isRemoved),
  );
  const cells = kept.flat().map((clash) => ({ row: clash.row, column: clash.column, value: clash[side] }));
  editCells(title, cells, { isAnswer: true, removeRows: removed.map(([{ row }]) => row) });
}
