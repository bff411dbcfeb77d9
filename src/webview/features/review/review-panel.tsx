import { computed, effect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { messageOf } from '../../../base/errors';
import { groupChanges, type ChangeGroup } from '../../../corpus/compare/change-groups';
import { labelOf } from '../../../corpus/labels/labels';
import { foldName } from '../../../formats/fold-name';
import { counted } from '../../../base/display-text';
import { lastCommit } from '../../../protocol/review';
import { highlight, setMarks } from '../../state/coloring';
import { corpus } from '../../state/corpus';
import { colorOfLabel } from '../../state/labels';
import type { Panel } from '../../state/page-state';
import { isOpen, openPanel } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { Button, Icon } from '../../ui/button';
import { RowButton } from '../../ui/row-button';
import { ProgressBar } from '../../ui/status';
import { ChangeTitle, stepThrough } from './change-queue';
import { AddedRows, RemovedRows } from './row-changes';
import { More, mostListed, named, Section } from './section';
import { baseline, changes, compareWith, comparison, reviewHost, type Change } from './state';
import { isKept, revert } from './verdicts';

const groups = computed(() => groupChanges(changes.value));
const inListOrder = computed(() => groups.value.flatMap((group) => group.changes));

export const reviewPanel: Panel = { title: 'Review', place: 'side', Content: Review };

export async function chooseBaseline(): Promise<void> {
  const version = await reviewHost.pickBaseline();
  if (!version) return;
  compareWith(version);
  openPanel(reviewPanel);
}

export function hearAllChanges(): void {
  const index = inListOrder.value.findIndex((change) => !isKept(change));
  stepThrough(inListOrder.value, { index: Math.max(0, index), isOfAll: true });
}

/** First labels are marked only under review: in a session of labelling they would soon cover the map. */
export function startMarking(): void {
  effect(() => {
    const [name, underReview] = [foldName(labelColumn.value), isOpen(reviewPanel)];
    const marked = changes.value.filter(
      ({ column, old }) => (underReview || labelOf(old) !== '') && foldName(column) === name,
    );
    setMarks('review', new Map(marked.map(({ row, old }) => [row, colorOfLabel(labelOf(old))])));
  });
}

export function ChangeCount() {
  const count = changes.value.length;
  return count > 0 ? <span class="badge">{count > 999 ? '999+' : count}</span> : null;
}

function Review() {
  useEffect(highlightChanges, []);
  const { value, error } = comparison.value;
  return (
    <>
      <div class="row">
        <span class="spacer baseline">
          Against <strong>{baseline.value.title}</strong>
        </span>
        {!corpus.value?.readOnly && <Button onClick={chooseBaseline}>Change…</Button>}
      </div>
      {corpus.value?.readOnly && baseline.value === lastCommit ? (
        <p>This is an old version. Review its changes from the file itself.</p>
      ) : value ? (
        <Differences />
      ) : error ? (
        <p>
          <Icon name="info" /> {messageOf(error)} You can still compare with another file.
        </p>
      ) : (
        <ProgressBar />
      )}
    </>
  );
}

function highlightChanges(): () => void {
  const stop = effect(() => {
    const rows = [...changes.value.map(({ row }) => row), ...(comparison.value.value?.addedRows ?? [])];
    highlight(rows.length > 0 ? rows : undefined);
  });
  return () => {
    stop();
    highlight(undefined);
  };
}

function Differences() {
  const {
    addedRows = [],
    removedRows = [],
    addedColumns = [],
    removedColumns = [],
    renamedColumns = [],
  } = comparison.value.value ?? {};
  const keptCount = changes.value.filter(isKept).length;
  const [labels, others] = [true, false].map((isText) =>
    groups.value.filter((group) => (group.changes[0].kind === 'text') === isText),
  );
  const hasOthers = [others, addedRows, removedRows, addedColumns, removedColumns, renamedColumns].some(
    (list) => list.length > 0,
  );
  return (
    <>
      <div class="row">
        <strong class="spacer review-summary">
          {changes.value.length.toLocaleString('en')} changed{keptCount > 0 && `, ${keptCount} kept`}
        </strong>
        <Button primary icon="play" disabled={changes.value.length === 0} onClick={hearAllChanges}>
          Step through
        </Button>
      </div>
      <div>
        {labels.slice(0, mostListed).map((group) => (
          <Group key={[group.column, group.old, group.new].join('\0')} group={group} />
        ))}
        <More count={labels.length} />
      </div>
      {labels.length > 0 && (
        <small>On the map, a changed contour has its old label's colour around it.</small>
      )}
      {hasOthers && (
        <div>
          <h3>Contours, rows and columns</h3>
          {others.map((group) => (
            <Group key={group.column} group={group} />
          ))}
          <AddedRows rows={addedRows} />
          <RemovedRows rows={removedRows} />
          <Section title={named(addedColumns, 'column', 'added')} items={addedColumns} show={String} />
          <Section title={named(removedColumns, 'column', 'removed')} items={removedColumns} show={String} />
          <Section
            title={named(renamedColumns, 'column', 'renamed')}
            items={renamedColumns}
            show={(names) => `${names.old} → ${names.new}`}
          />
        </div>
      )}
    </>
  );
}

function Group({ group }: { group: ChangeGroup<Change> }) {
  const show = (change: Change): ComponentChildren => (
    <RowButton
      row={change.row}
      onClick={() =>
        stepThrough(inListOrder.value, { index: inListOrder.value.indexOf(change), isOfAll: true })
      }
    >
      {isKept(change) && 'kept'}
    </RowButton>
  );
  return (
    <Section title={<ChangeTitle change={group.changes[0]} />} items={group.changes} show={show}>
      <div class="row">
        <Button onClick={() => stepThrough(group.changes)}>Hear these</Button>
        {!corpus.value?.readOnly && (
          <Button onClick={() => revert(group.changes)}>
            Revert {counted(group.changes.length, 'change')}
          </Button>
        )}
      </div>
    </Section>
  );
}
