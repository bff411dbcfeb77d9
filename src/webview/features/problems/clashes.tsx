import type { OpenClash } from '../../../corpus/table/working-copy';
import { goThroughClashes } from '../../state/clashes';
import { clashes } from '../../state/corpus';
import { queue } from '../../state/targets';
import { Button, Icon } from '../../ui/button';
import { counted } from '../../ui/format';
import { LabelChip } from '../../ui/label-chip';

const longestShown = 60;

export function ClashBanner() {
  if (clashes.value.length === 0 || queue.value?.isOfClashes) return null;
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
  goThroughClashes((clash) => <ClashText {...clash} />);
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
