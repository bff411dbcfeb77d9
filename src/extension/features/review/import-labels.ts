import * as vscode from 'vscode';
import type { ImportedLabels } from '../../../analyses/review/import-labels';
import { counted } from '../../../base/display-text';
import { InputError } from '../../../base/errors';
import type { CorpusSource } from '../../../corpus/table/corpus';
import { foldName } from '../../../formats/fold-name';
import type { RequestContext } from '../../../protocol/requests';
import type { MapEditor } from '../../map-editor';
import { pickFile } from './pick-version';

const lookalikesNamed = 5;

/** Asks for a table, and makes its labels one edit of the column. Undefined if the user backs out. */
export async function importLabels(
  editor: MapEditor,
  into: string,
  context: RequestContext,
): Promise<{ before: CorpusSource; skippedLines: number[] } | undefined> {
  const { host, document } = editor;
  const picked = await pickFile(editor, 'Import Labels');
  if (!picked) return undefined;
  const other = { path: picked.path };
  const columns = await host.run('review.textColumnsOf', { corpus: document.source(), other }, context);
  const from = await pickColumn(columns, into);
  if (from === undefined) return undefined;

  const [corpus, { generation }] = [document.source(), document];
  const input = { corpus, other, from, into };
  const asWritten = await host.run('review.importLabels', input, context);
  const respelt =
    asWritten.lookalikes.length > 0 &&
    (await host.run('review.importLabels', { ...input, respell: true }, context));
  const chosen = await (respelt ? chooseSpelling(asWritten, respelt, into) : confirm(asWritten, into));
  if (!chosen) return undefined;
  document.edit('Import labels', chosen.cells, [], generation);
  return { before: corpus, skippedLines: chosen.skippedLines };
}

async function confirm(labels: ImportedLabels, into: string): Promise<ImportedLabels | undefined> {
  const choice = { label: 'Import', detail: describe(labels, into), labels };
  return (await vscode.window.showQuickPick([choice], { title: 'Import Labels', ignoreFocusOut: true }))
    ?.labels;
}

async function chooseSpelling(
  asWritten: ImportedLabels,
  respelt: ImportedLabels,
  into: string,
): Promise<ImportedLabels | undefined> {
  const { lookalikes } = asWritten;
  const list = (side: 'offered' | 'known'): string =>
    [...new Set(lookalikes.slice(0, lookalikesNamed).map((pair) => `"${pair[side]}"`))].join(', ') +
    (lookalikes.length > lookalikesNamed ? ', …' : '');
  const choices = [
    { label: 'Use this corpus’s spelling', description: list('known'), labels: respelt },
    { label: 'Add as labels of their own', description: list('offered'), labels: asWritten },
  ].map((choice) => ({ ...choice, detail: describe(choice.labels, into) }));
  const title = `That table has ${list('offered')} where this corpus has ${list('known')}`;
  return (await vscode.window.showQuickPick(choices, { title, ignoreFocusOut: true }))?.labels;
}

function describe({ cells, replacedCount }: ImportedLabels, into: string): string {
  return `Changes ${counted(cells.length, 'row')} of ${into}, whatever the filter, and so replaces ${counted(replacedCount, 'label')}.`;
}

async function pickColumn(columns: string[], into: string): Promise<string | undefined> {
  if (columns.length === 0) throw new InputError('That table has no column of labels.');
  if (columns.length === 1) return columns[0];
  const likeness = (column: string): number =>
    Number(foldName(column) === foldName(into)) + Number(foldName(column).startsWith(foldName(into)));
  return vscode.window.showQuickPick(
    columns.toSorted((a, b) => likeness(b) - likeness(a)),
    { title: `Column to import into ${into}` },
  );
}
