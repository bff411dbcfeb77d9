import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Changes } from '../../../analyses/review/changes';
import type { CellChange } from '../../../corpus/compare/diff';
import { checkColumns } from '../../../corpus/contours/checksum';
import { labelOf } from '../../../corpus/labels/labels';
import { orderColumnOf, sampledOpinions } from '../../../corpus/raters/sample-order';
import { lastCommit, type OtherVersion, type ReviewRequests } from '../../../protocol/review';
import { connect } from '../../host/connection';
import { column, columnNames, contours, corpus, generation, revision } from '../../state/corpus';

export type Change = Omit<CellChange, 'oldRow'>;

/** The diff that the host made, and each column of text as the other version has it. */
interface Comparison extends Changes {
  oldColumns: Map<string, readonly string[]>;
}

/** Lets the map be drawn first, and a run of pitch corrections end. */
const compareDelayMs = 400;

export const reviewHost = connect<ReviewRequests>('review');
export const baseline = signal<OtherVersion>(lastCommit);
/** With neither member while the host compares. */
export const comparison = signal<{ value?: Comparison; error?: unknown }>({});
/** The changes that the user has heard and kept, by `idOf`. */
export const kept = signal<ReadonlySet<string>>(new Set());
const attempts = signal(0);

/** What differs from the baseline now. Text is compared here, so an edit shows without asking the host. */
export const changes = computed((): Change[] => {
  const { value } = comparison.value;
  if (!value) return [];
  const added = new Set(value.addedRows);
  const found: Change[] = [];
  const orders = sampledOpinions(columnNames.value).map(({ opinion }) => orderColumnOf(opinion));
  for (const name of columnNames.value.filter((other) => !orders.includes(other))) {
    const [before, now] = [value.oldColumns.get(name), column(name)];
    for (let row = 0; before !== now && row < now.length; row++) {
      const old = before?.[row] ?? '';
      if (old === now[row] || labelOf(old) === labelOf(now[row]) || added.has(row)) continue;
      found.push({ row, column: name, old, new: now[row], kind: 'text' });
    }
  }
  const passedOver = new Set([...columnNames.value, ...checkColumns]);
  return [...found, ...value.changes.filter((change) => !passedOver.has(change.column))];
});

export function idOf({ row, column, new: value }: Change): string {
  return `${row}\0${column}\0${value}`;
}

export function compareWith(version: OtherVersion): void {
  batch(() => {
    baseline.value = version;
    kept.value = new Set();
    compareAgain();
  });
}

export function compareAgain(): void {
  attempts.value++;
}

export function startComparing(): void {
  effect(() => void (generation.value && (kept.value = new Set())));
  effect(() => {
    // Lists are not in the page, so a change to one is compared by the host.
    void [attempts.value, generation.value, contours.value];
    const cancel = new AbortController();
    comparison.value = {};
    // A colleague's branch is read-only too, and comes with a baseline of its own.
    if (!corpus.peek() || (corpus.peek()?.readOnly && baseline.peek() === lastCommit)) return;
    const timer = setTimeout(() => void compare(cancel.signal), compareDelayMs);
    return () => (clearTimeout(timer), cancel.abort());
  });
}

async function compare(signal: AbortSignal): Promise<void> {
  const asked = revision.peek();
  try {
    const found = await reviewHost.changesSince(baseline.peek(), { signal });
    // The old columns are worked out from the page's, which must be those that the host compared.
    if (revision.peek() !== asked) return compareAgain();
    comparison.value = { value: { ...found, oldColumns: untracked(() => oldColumnsOf(found)) } };
  } catch (error) {
    if (!signal.aborted) comparison.value = { error };
  }
}

function oldColumnsOf(found: Changes): Map<string, readonly string[]> {
  const byColumn = Map.groupBy(found.changes, (change) => change.column);
  return new Map(
    columnNames.value.map((name) => {
      if (!byColumn.has(name)) return [name, column(name)];
      const cells = column(name).slice();
      byColumn.get(name)?.forEach(({ row, old }) => (cells[row] = old));
      return [name, cells];
    }),
  );
}
