import * as vscode from 'vscode';
import type { Skipped } from '../../speech/recording';
import { counted } from '../../base/display-text';
import { painteColumn } from '../../signal/painte/model';
import { chooseSource } from '../accents/choose-source';
import type { CommandContext, Feature } from '../feature';
import type { Host } from '../host';

export const accents: Feature = {
  commands: {
    /** Goes on with an open corpus of syllables, and else makes one first. */
    async accents(context) {
      const { active } = context.editors;
      const isOfSyllables = active && active.document.copy.corpus.table.find(painteColumn('b')) >= 0;
      const editor = isOfSyllables && !context.resource ? active : await createCorpus(context);
      editor?.tell('accents');
    },

    async writeTiers({ host, editors }) {
      const { document } = editors.requireActive();
      const title = 'A new folder for the labelled TextGrids';
      const out = await host.access.pick(
        { kind: 'save', title, suggestion: '../labelled-textgrids' },
        document.uri,
      );
      if (out === undefined) return;
      const input = { corpus: document.source(), out };
      const { fileCount, skipped } = await host.runWithProgress('Writing tiers', 'accents.writeTiers', input);
      void announce(host, `Wrote ${counted(fileCount, 'TextGrid')}.`, skipped);
    },
  },
};

async function createCorpus({ host, editors, resource }: CommandContext) {
  const folder =
    resource?.fsPath ??
    (await host.access.pick({ kind: 'folder', title: 'The folder of TextGrids and recordings' }));
  const source = folder === undefined ? undefined : await chooseSource(host, folder);
  if (!source) return undefined;
  const out = await host.access.pick(
    { kind: 'save', title: 'Save the corpus of syllables', suggestion: 'syllables.csv', extensions: ['csv'] },
    vscode.Uri.file(source.folder),
  );
  if (out === undefined) return undefined;
  const made = await host.runWithProgress('Measuring syllables', 'accents.createSyllableCorpus', {
    ...source,
    out,
  });
  if (made.skipped.length > 0)
    void announce(host, `Found ${counted(made.rowCount, 'syllable')}.`, made.skipped);
  return editors.open(vscode.Uri.file(out));
}

async function announce({ log }: Host, message: string, skipped: readonly Skipped[]): Promise<void> {
  for (const { file, reason } of skipped) log.warn(`Skipped ${file}: ${reason}`);
  if (skipped.length === 0) await vscode.window.showInformationMessage(message);
  else if (await vscode.window.showWarningMessage(`${message} Skipped: ${skipped.length}.`, 'Show Why'))
    log.show();
}
