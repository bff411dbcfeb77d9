import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { returnKeyboard } from '../../keyboard';
import { colorBy, colorColumn } from '../../state/coloring';
import { columnNames, hasContours } from '../../state/corpus';
import { passes, passingRows, search } from '../../state/filter';
import { setSearch } from '../../state/filtering';
import { startQueue } from '../../state/queue';
import { select } from '../../state/selection';
import { Button } from '../../ui/button';
import { binding, SelectField } from '../../ui/fields';
import { Fold } from '../../ui/fold';
import { counted } from '../../ui/format';
import { Clusters } from './clusters';
import { ColumnFilterFields } from './column-filter';
import { TypicalExamples } from './neighbours';

export function FindPanel() {
  const filterColumn = useSignal('');
  const showsExamples = useSignal(false);
  const searchBox = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => searchBox.current?.focus(), []);
  const columnsAfter = (title: string) => [{ id: '', title }, ...columnNames.value];
  const goThrough = (): void => {
    returnKeyboard();
    startQueue({ title: 'Matches', rows: passingRows.value });
  };

  return (
    <>
      <section class="stack">
        <input
          ref={searchBox}
          type="search"
          aria-label="Search all columns"
          placeholder="Search all columns"
          value={search.value}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && passes.value && goThrough()}
        />
        <SelectField label="Filter by" bind={filterColumn} options={columnsAfter('Choose a column…')} />
        {filterColumn.value && <ColumnFilterFields key={filterColumn.value} name={filterColumn.value} />}
        {passes.value && (
          <div class="row wrap">
            <Button onClick={() => select(passingRows.value)}>
              Select {counted(passingRows.value.length, 'match', 'matches')}
            </Button>
            <Button onClick={goThrough}>Go through</Button>
          </div>
        )}
        <SelectField
          label="Colour by"
          bind={binding(colorColumn.value, colorBy)}
          options={columnsAfter('The labels')}
        />
      </section>
      {hasContours.value && (
        <>
          <Fold title="Typical examples of each label" isOpen={showsExamples}>
            <TypicalExamples />
          </Fold>
          <Clusters />
        </>
      )}
    </>
  );
}
