import { extent, rollups } from 'd3-array';
import { isContinuous, numbersIn } from '../../state/column-kinds';
import { column, labelsIn } from '../../state/corpus';
import { filters, hiddenValues } from '../../state/filter';
import { setFilter, toggleHidden } from '../../state/filtering';
import { Button } from '../../ui/button';
import { binding, Checkbox, NumberField } from '../../ui/fields';

const mostValues = 100;

export function ColumnFilterFields({ name }: { name: string }) {
  return isContinuous(column(name)) ? <RangeFields name={name} /> : <ValueBoxes name={name} />;
}

function RangeFields({ name }: { name: string }) {
  const filter = filters.value.get(name);
  const range = filter && 'min' in filter ? filter : { min: -Infinity, max: Infinity };
  const [lowest, highest] = extent(numbersIn(column(name)));
  const bound = (side: 'min' | 'max', open: number) =>
    binding(Number.isFinite(range[side]) ? range[side] : NaN, (value) => {
      const next = { ...range, [side]: Number.isNaN(value) ? open : value };
      setFilter(name, Number.isFinite(next.min) || Number.isFinite(next.max) ? next : undefined);
    });
  return (
    <div class="row">
      <NumberField label="From" placeholder={String(lowest)} bind={bound('min', -Infinity)} />
      <NumberField label="To" placeholder={String(highest)} bind={bound('max', Infinity)} />
    </div>
  );
}

function ValueBoxes({ name }: { name: string }) {
  const counts = rollups(
    labelsIn(name),
    (cells) => cells.length,
    (cell) => cell,
  );
  if (counts.length > mostValues)
    return <small>This column has {counts.length} different values. Use the search instead.</small>;
  const hidden = hiddenValues(name);
  const values = counts.sort(([a], [b]) => a.localeCompare(b, undefined, { numeric: true }));
  return (
    <>
      <div class="row">
        <Button onClick={() => setFilter(name, undefined)}>All</Button>
        <Button onClick={() => setFilter(name, { hidden: new Set(values.map(([value]) => value)) })}>
          None
        </Button>
      </div>
      <div class="value-boxes" role="group" aria-label={`Values of ${name}`}>
        {values.map(([value, count]) => (
          <Checkbox key={value} bind={binding(!hidden.has(value), () => toggleHidden(name, value))}>
            <span class="name">{value || '(empty)'}</span>
            <span class="muted number">{count}</span>
          </Checkbox>
        ))}
      </div>
    </>
  );
}
