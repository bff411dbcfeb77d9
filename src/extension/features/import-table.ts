import { parse } from 'node:path';
import * as vscode from 'vscode';
import type { ImportInput } from '../../analyses/extract/import/import-table';
import { counted } from '../../base/display-text';
import type { CommandContext } from '../feature';
import { asPlainText, type Host } from '../host';

type Request = Omit<ImportInput, 'out'>;

const title = 'Import Table of Pitch Points';

export async function importTable({ host, editors, resource }: CommandContext): Promise<void> {
  const table =
    resource?.fsPath ?? (await host.access.pick({ kind: 'file', title, extensions: ['csv', 'tsv', 'txt'] }));
  const request = table && (await clarify(host, { table }));
  if (!request) return;
  const { dir, name } = parse(request.table);
  const suggestion = `${name}-corpus.csv`;
  const out = await host.access.pick(
    { kind: 'save', title: 'Save the Corpus', suggestion, extensions: ['csv'] },
    vscode.Uri.file(dir),
  );
  if (out === undefined) return;

  const { rowCount, notes } = await host.runWithProgress('Importing', 'extract.importTable', {
    ...request,
    out,
  });
  void vscode.window.showInformationMessage(
    asPlainText([`Imported ${counted(rowCount, 'contour')}.`, ...notes].join(' ')),
  );
  await editors.open(vscode.Uri.file(out));
}

/** Asks only for what the table leaves unclear. Undefined if the user gives up. */
async function clarify(host: Host, request: Request): Promise<Request | undefined> {
  const { columns, problem, isInHz } = await host.runWithProgress(
    'Reading the table',
    'extract.inspectTable',
    request,
  );
  if (problem === undefined) return isInHz ? request : askScale(request);
  if (!(await vscode.window.showErrorMessage(asPlainText(problem), 'Choose Columns…'))) return undefined;
  const chosen = await askColumns(request.table, columns);
  return chosen && clarify(host, chosen);
}

async function askScale(request: Request): Promise<Request | undefined> {
  const choices: (vscode.QuickPickItem & Pick<Request, 'scale'>)[] = [
    { label: 'Keep them as they are', description: "z-scores, ProsoBeast's scale, or not sure" },
    { label: 'Semitones', scale: 'semitones' },
    { label: 'Octaves', scale: 'octaves' },
  ];
  const choice = await vscode.window.showQuickPick(choices, {
    title,
    placeHolder: 'The values are not in Hz. What are they in?',
  });
  return choice && { ...request, scale: choice.scale };
}

async function askColumns(table: string, columns: string[]): Promise<Request | undefined> {
  const fileColumn = await vscode.window.showQuickPick(columns, {
    title,
    placeHolder: 'Which column names the recording?',
  });
  if (fileColumn === undefined) return undefined;
  const others = columns.filter((column) => column !== fileColumn);
  const values = await vscode.window.showQuickPick<vscode.QuickPickItem & { column?: string }>(
    [
      ...others.map((column) => ({ label: column, column })),
      { label: 'A numbered series of columns, one for each point' },
    ],
    { title, placeHolder: 'Which column holds the pitch?' },
  );
  if (values?.column === undefined) return values && { table, fileColumn };
  const rest = others.filter((column) => column !== values.column);
  const placeHolder = 'Which columns, if any, tell the contours of one recording apart?';
  const by =
    rest.length > 0 ? await vscode.window.showQuickPick(rest, { title, placeHolder, canPickMany: true }) : [];
  return by && { table, fileColumn, valueColumn: values.column, by };
}
