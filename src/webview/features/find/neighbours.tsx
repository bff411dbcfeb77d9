import { labels, styles } from '../../state/labels';
import { preference } from '../../state/preferences';
import { playRow } from '../../sound/player';
import { goTo, select } from '../../state/selection';
import { queue } from '../../state/targets';
import { Button } from '../../ui/button';
import { binding } from '../../ui/fields';
import { Fold } from '../../ui/fold';
import { LabelChip } from '../../ui/label-chip';
import { RowButton, Sparkline } from '../../ui/row-button';
import { Awaited, useOutcome } from '../../ui/status';
import { rowsLike, shapes, typicalRows } from './likeness';
import { hasContours, rowName } from '../../state/corpus';

const neighbourCount = 8;
const exampleCount = 5;

export const showNeighbours = preference('neighbours', false);

export function Neighbours({ row }: { row: number }) {
  if (!hasContours.value) return null;
  const isOpen = showNeighbours.value || queue.value?.showsNeighbours === true;
  return (
    <Fold title="Most like this one" isOpen={binding(isOpen, (open) => (showNeighbours.value = open))}>
      <NeighbourList row={row} />
    </Fold>
  );
}

/** A click only plays a neighbour, so that the row in question stays selected. */
function NeighbourList({ row }: { row: number }) {
  const source = shapes.value;
  const outcome = useOutcome(async () => rowsLike(await source, row, neighbourCount), [source, row]);
  return (
    <Awaited outcome={outcome}>
      {(rows) => (
        <div class="neighbours">
          {rows.map((other) => (
            <RowButton key={other} row={other} onClick={() => void playRow(other)}>
              {labels.value[other]}
            </RowButton>
          ))}
          {rows.length > 0 && <Button onClick={() => select([row, ...rows])}>Select these</Button>}
        </div>
      )}
    </Awaited>
  );
}

export function TypicalExamples() {
  const source = shapes.value;
  const outcome = useOutcome(() => source, [source]);
  const cells = labels.value;
  return (
    <Awaited outcome={outcome}>
      {(all) =>
        styles.value.map(({ label }) => (
          <div key={label} class="examples">
            <LabelChip label={label} />
            <div class="row">
              {typicalRows(all, exampleCount, (row) => cells[row] === label).map((row) => (
                <button
                  key={row}
                  type="button"
                  class="list-button"
                  title={rowName(row)}
                  aria-label={rowName(row)}
                  onClick={() => goTo(row)}
                >
                  <Sparkline row={row} />
                </button>
              ))}
            </div>
          </div>
        ))
      }
    </Awaited>
  );
}
