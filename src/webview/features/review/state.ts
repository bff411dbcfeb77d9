import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { group } from 'd3-array';
import type { Changes } from '../../../analyses/review/changes';
import { boundaryIds, columnId, speechIds } from '../../../corpus/compare/cell-groups';
import type { CellChange } from '../../../corpus/compare/diff';
import { checkColumns } from '../../../corpus/contours/checksum';
import { labelOf } from '../../../corpus/labels/labels';
import { orderColumnOf, sampledOpinions } from '../../../corpus/raters/sample-order';
import { lastCommit, type OtherVersion, type ReviewRequests } from '../../../protocol/review';
import { connect } from '../../host/connection';
import { column, columnNames, contours, corpus, generation, revision } from '../../state/corpus';

export interface Change extends Omit<CellChange, 'oldRow'> {
  /** A contour's cells and its boundaries are one change, since one without the others would be wrong. */
  parts?: Change[];
}

/** The diff that the host made, and each column of text as the other version has it. */
interface Comparison extends Changes {
  oldColumns: Map<string, readonly string[]>;
}

/** Lets the map be drawn first, and a run of pitch corrections end. */
const compareDelayMs = 400;

export const reviewHost = connect<ReviewRequests>('review');
const chosen = signal<{ version: OtherVersion; count: number }>({ version: lastCommit, count: 0 });
const outcome = signal<{ value?: Comparison; error?: unknown }>({});
export const baseline = computed(() => chosen.value.version);
/** With neither member while the host compares. */
export const comparison = computed(() => outcome.value);
/** Rises when a review begins afresh, with nothing heard yet. */
export const reviewCount = computed(() => chosen.value.count);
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
  const inPage = new Set(columnNames.value);
  return withSpeechAsOne([...found, ...value.changes.filter((change) => !inPage.has(change.column))]);
});

/** Under `start` if the boundaries moved, and otherwise under `f0`. */
function withSpeechAsOne(cells: Change[]): Change[] {
  const ids = new Map([...new Set(cells.map((cell) => cell.column))].map((name) => [name, columnId(name)]));
  const isAmong = (wanted: string[]) => (cell: Change) => wanted.includes(ids.get(cell.column) ?? '');
  const [isSpeech, isCheck] = [isAmong(speechIds), isAmong(checkColumns)];
  const speech = [...group(cells.filter(isSpeech), ({ row }) => row)]
    .filter(([, parts]) => !parts.every(isCheck))
    .map(([row, parts]): Change => {
      const [old, now] = (['old', 'new'] as const).map((side) => parts.map((part) => part[side]).join());
      return {
        row,
        column: parts.some(isAmong(boundaryIds)) ? 'start' : 'f0',
        old,
        new: now,
        kind: 'list',
        parts,
      };
    });
  return [...cells.filter((cell) => !isSpeech(cell) && !isCheck(cell)), ...speech];
}

export function compareWith(version: OtherVersion): void {
  batch(() => {
    chosen.value = { version, count: chosen.peek().count + 1 };
    compareAgain();
  });
}

export function compareAgain(): void {
  attempts.value++;
}

export function startComparing(): void {
  effect(() => {
    // Lists are not in the page, so a change to one is compared by the host.
    void [attempts.value, generation.value, contours.value];
    const cancel = new AbortController();
    outcome.value = {};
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
    outcome.value = { value: { ...found, oldColumns: untracked(() => oldColumnsOf(found)) } };
  } catch (error) {
    if (!signal.aborted) outcome.value = { error };
  }
}

function oldColumnsOf(found: Changes): Map<string, readonly string[]> {
  const byColumn = group(found.changes, (change) => change.column);
  return new Map(
    columnNames.value.map((name) => {
      if (!byColumn.has(name)) return [name, column(name)];
      const cells = column(name).slice();
      byColumn.get(name)?.forEach(({ row, old }) => (cells[row] = old));
      return [name, cells];
    }),
  );
}
