import * as vscode from 'vscode';
import type { ImportedLabels } from '../../analyses/review/import-labels';
import { InputError } from '../../base/errors';
import type { CorpusSource } from '../../corpus/table/corpus';
import { foldName } from '../../formats/fold-name';
import type { RequestContext } from '../../protocol/requests';
import type { MapEditor } from '../map-editor';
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
  const respell = asWritten.lookalikes.length > 0 && (await askToRespell(asWritten));
  if (respell === undefined) return undefined;
  const { cells, skippedLines } = respell
    ? await host.run('review.importLabels', { ...input, respell }, context)
    : asWritten;
  document.edit('Import labels', cells, [], generation);
  return { before: corpus, skippedLines };
}

async function askToRespell({ lookalikes }: ImportedLabels): Promise<boolean | undefined> {
  const list = (side: 'offered' | 'known'): string =>
    [...new Set(lookalikes.slice(0, lookalikesNamed).map((pair) => `"${pair[side]}"`))].join(', ') +
    (lookalikes.length > lookalikesNamed ? ', …' : '');
  const choices = [
    { label: 'Use this corpus’s spelling', description: list('known'), respell: true },
    { label: 'Add as labels of their own', description: list('offered'), respell: false },
  ];
  const title = `That table has ${list('offered')} where this corpus has ${list('known')}`;
  return (await vscode.window.showQuickPick(choices, { title, ignoreFocusOut: true }))?.respell;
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
