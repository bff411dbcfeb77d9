import * as vscode from 'vscode';
import type { LabelDefinition } from '../../corpus/labels/definition';
import { saveLabelChanges } from '../../corpus/labels/label-set';
import { asPlainText, type Host } from '../host';

const mostNamed = 8;

/** After Save As into a folder whose labels.csv lacks some of the copy's labels. */
export async function offerToAddLabels(
  host: Host,
  corpusPath: string,
  missing: readonly LabelDefinition[],
): Promise<void> {
  const names = missing.slice(0, mostNamed).map(({ label }) => label);
  const message = `All corpora in that folder share labels.csv, so it stays as it was. It does not list ${names.join(', ')}${missing.length > mostNamed ? ' and more' : ''}.`;
  if (!(await vscode.window.showInformationMessage(asPlainText(message), 'Add to labels.csv'))) return;
  // Their keys may be those of the labels that they were renamed from.
  const changes = missing.map((definition) => ({ to: { ...definition, key: '' } }));
  await saveLabelChanges(host.files, corpusPath, changes).catch((error: unknown) => host.report(error));
}
