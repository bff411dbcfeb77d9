import type { Changes } from '../../../analyses/review/changes';
import { counted } from '../../../base/display-text';
import { corpus, editCells, rowName } from '../../state/corpus';
import { Button } from '../../ui/button';
import { RowButton } from '../../ui/row-button';
import { named, Section } from './section';
import { baseline, reviewHost } from './state';

export function AddedRows({ rows }: { rows: number[] }) {
  const canEdit = !corpus.value?.readOnly;
  const remove = (removeRows: number[]): void =>
    editCells(`Remove ${counted(removeRows.length, 'row')}`, [], { removeRows });
  const show = (row: number) => (
    <div class="row revertible">
      <RowButton row={row} />
      {canEdit && <Button icon="discard" title={`Remove ${rowName(row)}`} onClick={() => remove([row])} />}
    </div>
  );
  return (
    <Section title={named(rows, 'row', 'added')} items={rows} show={show}>
      {canEdit && (
        <div class="row">
          <Button onClick={() => remove(rows)}>Remove {counted(rows.length, 'row')}</Button>
        </div>
      )}
    </Section>
  );
}

export function RemovedRows({ rows }: { rows: Changes['removedRows'] }) {
  const canEdit = !corpus.value?.readOnly;
  const restore = (some: typeof rows): Promise<void> =>
    reviewHost.restoreRows({ version: baseline.value, keys: some.map(({ key }) => key) });
  const show = (row: (typeof rows)[number]) => (
    <div class="row revertible">
      <span>{row.name}</span>
      {canEdit && <Button icon="discard" title={`Restore ${row.name}`} onClick={() => restore([row])} />}
    </div>
  );
  return (
    <Section title={named(rows, 'row', 'removed')} items={rows} show={show}>
      {canEdit && (
        <div class="row">
          <Button onClick={() => restore(rows)}>Restore {counted(rows.length, 'row')}</Button>
        </div>
      )}
    </Section>
  );
}
