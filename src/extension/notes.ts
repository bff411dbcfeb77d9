import * as vscode from 'vscode';
import { counted } from '../base/display-text';
import { asPlainText, type Host } from './host';

/** Says that a job is done, with its `notes`, and offers the reasons for what it left out. */
export async function announce(
  { log }: Host,
  summary: string,
  leftOut: readonly string[],
  notes: readonly string[] = [],
): Promise<void> {
  for (const reason of leftOut) log.warn(reason);
  const message = asPlainText([summary, ...notes, ...leftOut.slice(0, 1)].join(' '));
  if (leftOut.length === 0) return void vscode.window.showInformationMessage(message);
  const steps = leftOut.length > 1 ? [`Show All ${counted(leftOut.length, 'Reason')}`] : [];
  if (await vscode.window.showWarningMessage(message, ...steps)) log.show();
}

export function skippedNotes(skipped: readonly { file: string; reason: string }[]): string[] {
  return skipped.map(({ file, reason }) => `Skipped in ${file}: ${reason}`);
}
