import { groupChanges } from '../../corpus/compare/change-groups';
import type { CellChange, CorpusDiff } from '../../corpus/compare/diff';
import type { Corpus } from '../../corpus/table/corpus';
import { counted, printable, shownLabel } from '../../base/display-text';

/** GitHub takes 65,536 characters in a comment. */
const markdownRows = 500;
const markdownSections = 100;
const longestValue = 80;

export interface Comparison {
  before: Corpus;
  after: Corpus;
  diff: CorpusDiff;
}

/** How users' text is set in a report. */
type Quote = (text: string) => string;

export function diffAsJson({ before, after, diff }: Comparison): object {
  const identify = (corpus: Corpus, row: number): object => ({
    ...Object.fromEntries(
      corpus.keyCells(row).map((cell, index) => [corpus.keyColumns[index], cell ?? null]),
    ),
    line: corpus.table.line(row),
  });
  return {
    changes: diff.changes.map(({ row, column, ...values }) => ({
      ...identify(after, row),
      column,
      old: values.old,
      new: values.new,
    })),
    added: diff.addedRows.map((row) => identify(after, row)),
    removed: diff.removedRows.map((row) => identify(before, row)),
    // A script that reads a column by name must hear that the name is gone.
    addedColumns: [...diff.addedColumns, ...diff.renamedColumns.map((column) => column.new)],
    removedColumns: [...diff.removedColumns, ...diff.renamedColumns.map((column) => column.old)],
    renamedColumns: diff.renamedColumns,
  };
}

export function diffAsText(comparison: Comparison): string {
  const blocks = sections(comparison, printable).map(({ title, items }) => [title, ...items].join('\n  '));
  return `${[summary(comparison.diff), ...blocks].join('\n\n')}\n`;
}

export function diffAsMarkdown(comparison: Comparison): string {
  const all = sections(comparison, codeSpan);
  const shown = all.slice(0, markdownSections);
  const room = Math.floor(markdownRows / shown.length);
  const more = (count: number): string[] => (count > 0 ? [`and ${count} more`] : []);
  const blocks = shown.map(({ title, items }) =>
    [`#### ${title}\n`, ...items.slice(0, room), ...more(items.length - room)].join('\n- '),
  );
  return `${[`### ${summary(comparison.diff)}`, ...blocks, ...more(all.length - shown.length)].join('\n\n')}\n`;
}

function summary(diff: CorpusDiff): string {
  const { changes, addedRows, removedRows, addedColumns, removedColumns, renamedColumns } = diff;
  const parts = [
    [changes.length, 'cell', 'changed'],
    [addedRows.length, 'row', 'added'],
    [removedRows.length, 'row', 'removed'],
    [addedColumns.length, 'column', 'added'],
    [removedColumns.length, 'column', 'removed'],
    [renamedColumns.length, 'column', 'renamed'],
  ] as const;
  const said = parts
    .filter(([count]) => count > 0)
    .map(([count, noun, verb]) => `${counted(count, noun)} ${verb}`);
  return said.join(', ') || 'No changes';
}

function sections({ before, after, diff }: Comparison, quote: Quote): { title: string; items: string[] }[] {
  const value = (text: string): string =>
    text === ''
      ? shownLabel(text)
      : quote(text.length > longestValue ? `${text.slice(0, longestValue)}…` : text);
  const changed = groupChanges<CellChange>(diff.changes).map((group) => ({
    title: `${quote(group.column)}: ${group.changes[0].kind === 'text' ? `${value(group.old)} → ${value(group.new)}` : 'other values'}`,
    items: group.changes.map(({ row }) => quote(after.describe(row))),
  }));
  return [
    ...changed,
    { title: 'Added rows', items: diff.addedRows.map((row) => quote(after.describe(row))) },
    { title: 'Removed rows', items: diff.removedRows.map((row) => quote(before.describe(row))) },
    { title: 'Added columns', items: diff.addedColumns.map(quote) },
    { title: 'Removed columns', items: diff.removedColumns.map(quote) },
    {
      title: 'Renamed columns',
      items: diff.renamedColumns.map((column) => `${quote(column.old)} → ${quote(column.new)}`),
    },
  ]
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => ({ title: `${title} (${items.length})`, items }));
}

/** Inside a code span, nothing becomes emphasis, HTML, a link or a mention. */
function codeSpan(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 || text === '' ? ' ' : ''];
  return fence + padding + printable(text) + padding + fence;
}
