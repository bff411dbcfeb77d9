import { computed, signal, useSignal, useSignalEffect } from '@preact/signals';
import { quantile, range, sum } from 'd3-array';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../numeric/scalar';
import { isNumeric, numbersIn } from '../../state/column-kinds';
import { column, columnNames } from '../../state/corpus';
import { passingRows } from '../../state/filter';
import { isSameColumn } from '../../state/label-columns';
import { labels, styles } from '../../state/labels';
import { startQueue } from '../../state/queue';
import { goTo, select, toggleSelected } from '../../state/selection';
import { focus, labelColumn, selection } from '../../state/targets';
import { Button, Icon } from '../../ui/button';
import { LabelChip } from '../../ui/label-chip';
import { Sparkline } from '../../ui/row-button';

const rowPixels = 24;
const rowsSampledForWidth = 300;
const widestColumn = 48;
/** Browsers refuse much taller elements, so beyond this a pixel of scrolling covers more than one of rows. */
const tallestPixels = 16_000_000;

const sorting = signal<{ name: string; descending: boolean } | undefined>(undefined);

/** The label comes first, so that it is in sight in a narrow window. */
const shownColumns = computed(() => [
  labelColumn.value,
  ...columnNames.value.filter((name) => !isSameColumn(name, labelColumn.value)),
]);

const sortedRows = computed(() => {
  if (!sorting.value) return passingRows.value;
  const ranks = ranksOf(column(sorting.value.name));
  const sign = sorting.value.descending ? -1 : 1;
  // Empty cells go last either way.
  return passingRows.value.toSorted(
    (a, b) => sign * (ranks[a] - ranks[b]) || Number(Number.isNaN(ranks[a])) - Number(Number.isNaN(ranks[b])),
  );
});

/** In characters. They are fixed, or the columns would jump as rows scroll into sight. */
const columnWidths = computed(() =>
  shownColumns.value.map((name) => {
    const cells = column(name);
    const step = Math.ceil(cells.length / rowsSampledForWidth);
    const lengths =
      name === labelColumn.value
        ? ['unlabelled', ...styles.value.map(({ label }) => label)].map((label) => label.length + 2)
        : range(0, cells.length, step).map((row) => cells[row].length);
    return clamp(Math.max(name.length + 2, quantile(lengths, 0.98) ?? 0) + 4, 8, widestColumn);
  }),
);
const selected = computed(() => new Set(selection.value));

function ranksOf(cells: readonly string[]): Float64Array {
  if (isNumeric(cells)) return numbersIn(cells);
  const values = [...new Set(cells)].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const ranks = new Map(values.map((value, rank) => [value, value === '' ? NaN : rank]));
  return Float64Array.from(cells, (cell) => ranks.get(cell) ?? NaN);
}

/** Only the rows in sight are in the page. */
export function TablePanel() {
  const scroller = useRef<HTMLDivElement>(null);
  const sight = useSignal({ top: 0, height: 0 });
  const rows = sortedRows.value;
  const pitch = Math.min(rowPixels, tallestPixels / rows.length);
  const first = Math.floor(sight.value.top / pitch);
  const shown = rows.slice(first, first + Math.ceil(sight.value.height / rowPixels));
  const measure = (): void =>
    void (
      scroller.current &&
      (sight.value = { top: scroller.current.scrollTop, height: scroller.current.clientHeight })
    );

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(scroller.current as Element);
    return () => observer.disconnect();
  }, []);
  useSignalEffect(() => {
    const element = scroller.current;
    const index = sortedRows.peek().indexOf(focus.value ?? -1);
    if (!element || index < 0) return;
    const step = Math.min(rowPixels, tallestPixels / sortedRows.peek().length);
    const offset = (index - element.scrollTop / step) * rowPixels;
    if (offset < 0 || offset > element.clientHeight - 2 * rowPixels)
      element.scrollTop = Math.max(0, index - 2) * step;
  });

  return (
    <div
      class="corpus-table"
      ref={scroller}
      onScroll={measure}
      tabIndex={0}
      role="group"
      data-keyboard-home
      aria-label="Rows of the corpus"
    >
      <div style={{ height: (rows.length + 1) * pitch + (pitch < rowPixels ? sight.value.height : 0) }}>
        <table aria-rowcount={rows.length + 1} style={{ width: `calc(60px + ${sum(columnWidths.value)}ch)` }}>
          <thead>
            <tr>
              <th scope="col">
                <Button
                  icon="play"
                  title="Go through the rows in this order"
                  onClick={() =>
                    startQueue({ title: 'Table', rows }, Math.max(0, rows.indexOf(focus.value ?? -1)))
                  }
                />
              </th>
              {shownColumns.value.map((name, index) => (
                <Heading key={name} name={name} width={columnWidths.value[index]} />
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <Row key={index} row={row} index={first + index} />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Heading({ name, width }: { name: string; width: number }) {
  const descending = sorting.value?.name === name ? sorting.value.descending : undefined;
  return (
    <th
      scope="col"
      style={{ width: `${width}ch` }}
      aria-sort={descending === undefined ? undefined : descending ? 'descending' : 'ascending'}
    >
      <button
        type="button"
        class="row"
        data-repeatable
        onClick={() => (sorting.value = descending ? undefined : { name, descending: descending === false })}
      >
        <span class="name">{name}</span>
        {descending !== undefined && <Icon name={descending ? 'arrow-down' : 'arrow-up'} />}
      </button>
    </th>
  );
}

function Row({ row, index }: { row: number; index: number }) {
  function pick({ shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const anchor = sortedRows.value.indexOf(focus.value ?? -1);
    if (ctrlKey || metaKey) toggleSelected(row);
    else if (shiftKey && anchor >= 0)
      select(sortedRows.value.slice(Math.min(anchor, index), Math.max(anchor, index) + 1));
    else goTo(row);
  }
  return (
    <tr
      aria-rowindex={index + 2}
      aria-current={focus.value === row}
      class={selected.value.has(row) ? 'selected' : undefined}
      onClick={pick}
    >
      <td>
        <Sparkline row={row} />
      </td>
      {shownColumns.value.map((name) => (
        <td key={name} title={column(name)[row]}>
          {name === labelColumn.value ? <LabelChip label={labels.value[row]} /> : column(name)[row]}
        </td>
      ))}
    </tr>
  );
}
