import * as vscode from 'vscode';
import type { Change } from '../../corpus/table/working-copy';
import { formatTable } from '../../formats/csv/write';
import { asPlainText } from '../host';

export function warnOfOrphanedEdits(fileName: string, changes: readonly Change[]): void {
  const message = `${fileName} changed on disk and has no row for ${changes.length} of your unsaved edits. They return if the rows do; if you save first, they open in a table of their own.`;
  void vscode.window.showWarningMessage(asPlainText(message));
}

/** An untitled document is safe until the user discards it, and Import Labels can read it. */
export async function showOrphanedEdits(changes: readonly Change[]): Promise<void> {
  const columns = [...new Set(changes.map(({ column }) => column))];
  const rows = new Map<string, string[]>();
  for (const { key, column, to } of changes) {
    const values = rows.get(key) ?? columns.map(() => '');
    rows.set(key, values.with(columns.indexOf(column), to));
  }
  const content = formatTable(
    ['file', 'start', 'end', ...columns],
    Array.from(rows, ([key, values]) => {
      const [file, ...times] = key.split('\0');
      const [start, end] = times.every((time) => Number.isFinite(Number(time))) ? times : [];
      return [file, start, end, ...values];
    }),
  );
  const document = await vscode.workspace.openTextDocument({ content });
  await vscode.window.showTextDocument(document, {
    viewColumn: vscode.ViewColumn.Beside,
    preserveFocus: true,
  });
}
