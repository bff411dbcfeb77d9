import type { OpenClash } from '../../corpus/table/working-copy';
import { clashes, editCells } from './corpus';
import type { Queue } from './page-state';
import { startQueue } from './queue';

/** Whatever the filter. `explain` is given the clash as it now is. */
export function goThroughClashes(
  explain?: (clash: OpenClash) => ReturnType<Required<Queue>['explain']>,
): void {
  const asked = clashes.peek().filter(({ row }) => row >= 0);
  const clashAt = (index: number): OpenClash =>
    clashes.value.find(({ row, column }) => row === asked[index].row && column === asked[index].column) ??
    asked[index];
  const answer = (side: 'ours' | 'theirs', title: string) => ({
    title,
    run(row: number, index: number) {
      const clash = clashAt(index);
      // A row that one side removed is kept, with the other side's edit.
      const value = clash.removedBy
        ? { ours: clash.theirs, theirs: clash.ours }[clash.removedBy]
        : clash[side];
      editCells(title, [{ row, column: clash.column, value }], { isAnswer: true });
    },
  });
  startQueue({
    title: 'Clashes',
    isOfClashes: true,
    rows: asked.map(({ row }) => row),
    columns: asked.map(({ column }) => column),
    explain: (_, index) => explain?.(clashAt(index)),
    accept: answer('ours', 'Keep mine'),
    reject: answer('theirs', 'Take theirs'),
  });
}
