import type { ComponentChildren } from 'preact';
import { counted } from '../../../base/display-text';
import type { Side } from '../../../corpus/compare/align';
import { boundaryIds, columnId } from '../../../corpus/compare/cell-groups';
import { otherSide } from '../../../corpus/compare/sides';
import {
  choicesAlike,
  goThroughClashes,
  openChoices,
  sideNamesOf,
  takeAllFrom,
  type Choice,
} from '../../state/clashes';
import { queue } from '../../state/targets';
import { Button, Icon } from '../../ui/button';
import { LabelChip } from '../../ui/label-chip';
import { TwoContours } from '../../ui/two-contours';

const longestShown = 60;
const sides: Side[] = ['ours', 'theirs'];

export function ClashBanner() {
  const choices = choicesAlike.value;
  if (choices.length === 0) return null;
  const names = sideNamesOf(choices[0]);
  return (
    <section class="banner" role="alert">
      <Icon name="warning" />
      <span class="spacer">
        {counted(choices.length, 'clash', 'clashes')} between {names.ours} and {names.theirs}. The file can be
        saved once you have chosen.
      </span>
      <span class="row wrap">
        {!queue.value?.isOfClashes && (
          <Button primary onClick={settleClashes}>
            Listen and choose
          </Button>
        )}
        {sides.map((side) => (
          <Button key={side} onClick={() => takeAllFrom(side)}>
            Take all from {names[side]}
          </Button>
        ))}
      </span>
    </section>
  );
}

export function settleClashes(): void {
  goThroughClashes((choice) => <ClashText choice={choice} />);
}

export function ClashDetails({ row }: { row: number }) {
  const isContour = ({ column }: Choice[number]): boolean => columnId(column) === 'f0';
  const choice = openChoices.value.find(
    (cells) => cells[0].row === row && cells[0].group && cells.some(isContour),
  );
  const contour = choice?.find(isContour);
  if (!choice || !contour) return null;
  return (
    <section class="stack" aria-label="The two contours of this row">
      <span>The contour from {sideNamesOf(choice).theirs} is dashed.</span>
      <TwoContours row={row} dashed={contour.theirs} label="Each side's contour" />
    </section>
  );
}

function ClashText({ choice }: { choice: Choice }) {
  const [{ column, base, group, removedBy }] = choice;
  const names = sideNamesOf(choice);
  const eachSide = (show: (side: Side) => ComponentChildren) =>
    sides.map((side) => (
      <span class="opinion" key={side}>
        <span class="muted">{names[side]}:</span> {show(side)}
      </span>
    ));
  if (removedBy) {
    const changed = (
      <>
        changed {column} to <LabelChip label={shortened(choice[0][otherSide(removedBy)])} />
      </>
    );
    return <>{eachSide((side) => (side === removedBy ? 'removed this row' : changed))}</>;
  }
  if (group === 'contour') return <>Both changed this contour. It is taken whole from one side.</>;
  if (group === 'sampling') {
    const hasContour = (side: Side): boolean => choice.some((cell) => cell[side] !== '');
    const without = 'sampled the corpus in another way, and has no contour here until you extract again';
    return <>{eachSide((side) => (hasContour(side) ? 'added this contour' : without))}</>;
  }
  if (group === 'boundaries') {
    const times = choice.filter((cell) => boundaryIds.includes(columnId(cell.column)));
    return <>{eachSide((side) => times.map((cell) => `${cell.column} ${cell[side]} s`).join(', '))}</>;
  }
  return (
    <>
      <span class="opinion">{column}</span>
      {eachSide((side) => (
        <LabelChip label={shortened(choice[0][side])} />
      ))}
      {base && <span class="muted">(was {shortened(base)})</span>}
    </>
  );
}

function shortened(value: string): string {
  return value.length > longestShown ? `${value.slice(0, longestShown)}…` : value;
}
