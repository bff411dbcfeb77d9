import * as vscode from 'vscode';
import { counted } from '../base/display-text';
import { asPlainText, type Host } from './host';

/** Says that a job is done, and offers the notes on what it left out. */
export async function announce({ log }: Host, summary: string, notes: readonly string[]): Promise<void> {
  for (const note of notes) log.warn(note);
  if (notes.length === 0) return void vscode.window.showInformationMessage(asPlainText(summary));
  const message = asPlainText(`${summary} ${notes[0]}`);
  const steps = notes.length > 1 ? [`Show All ${counted(notes.length, 'Note')}`] : [];
  if (await vscode.window.showWarningMessage(message, ...steps)) log.show();
}

export function skippedNotes(skipped: readonly { file: string; reason: string }[]): string[] {
  return skipped.map(({ file, reason }) => `Skipped in ${file}: ${reason}`);
}
