import type { OpenClash } from '../../../corpus/table/working-copy';
import { clashes, editCells } from '../../state/corpus';
import { queue, startQueue } from '../../state/queue';
import { Button, Icon } from '../../ui/button';
import { counted } from '../../ui/format';
import { LabelChip } from '../../ui/label-chip';

const title = 'Clashes';
const longestShown = 60;

export function ClashBanner() {
  if (clashes.value.length === 0 || queue.value?.title === title) return null;
  return (
    <section class="banner" role="alert">
      <Icon name="warning" />
      <span class="spacer">
        You and the other side changed {counted(clashes.value.length, 'cell')} in different ways. The file can
        be saved once you have chosen.
      </span>
      <Button primary onClick={settleClashes}>
        Listen and choose
      </Button>
    </section>
  );
}

export function settleClashes(): void {
  const open = clashes.value.filter(({ row }) => row >= 0);
  // A row that one side removed is kept, with the other side's edit.
  const choose = (side: 'ours' | 'theirs') => (row: number, index: number) => {
    const { column, removedBy, ours, theirs } = open[index];
    const value = removedBy ? { ours: theirs, theirs: ours }[removedBy] : open[index][side];
    editCells(`Take ${side}`, [{ row, column, value }]);
  };
  startQueue({
    title,
    rows: open.map(({ row }) => row),
    explain: (_, index) => <ClashText {...open[index]} />,
    accept: { title: 'Keep mine', run: choose('ours') },
    reject: { title: 'Take theirs', run: choose('theirs') },
  });
}

function ClashText({ column, base, ours, theirs, removedBy }: OpenClash) {
  const chip = (value: string) => (
    <LabelChip label={value.length > longestShown ? `${value.slice(0, longestShown)}…` : value} />
  );
  if (removedBy) {
    return (
      <>
        {removedBy === 'ours' ? 'You' : 'They'} removed this row, but its {column} became{' '}
        {chip(ours || theirs)}, so it stays.
      </>
    );
  }
  return (
    <>
      {column}: mine {chip(ours)}, theirs {chip(theirs)}{' '}
      {base && <span class="muted">(was {base.slice(0, longestShown)})</span>}
    </>
  );
}
