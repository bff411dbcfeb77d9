import * as vscode from 'vscode';
import { triageOptions } from '../../../analyses/triage/options';
import { counted } from '../../../base/display-text';
import { InputError } from '../../../base/errors';
import type { Files } from '../../../base/files';
import type { CommandContext, Feature } from '../../feature';
import { chooseFolder, showForm } from '../../form';
import { announce, skippedNotes } from '../../notes';

const title = 'Triage Recordings';
const headerBytes = 2048;

export const feature: Feature = { commands: { triage: triageRecordings } };

async function triageRecordings({ host, editors, resource }: CommandContext): Promise<void> {
  const folder = await chooseFolder(host, resource, `${title}: the folder of recordings`);
  if (folder === undefined) return;
  await showForm(host, {
    title,
    about: 'Finds the speech in long recordings, and ranks it by how excited it is.',
    action: 'Triage',
    subject: folder,
    options: triageOptions,
    storedIn: async ({ speaker }, corpus) =>
      (await isTriaged(host.files, corpus)) ? { speaker } : undefined,
    async run(input, context) {
      const report = await host.run('triage.triageFolder', { folder, speaker: '', ...input }, context);
      const { segmentCount, recordingCount } = report;
      const notes = skippedNotes(report.skipped);
      if (segmentCount === 0) throw new InputError(['No speech was found.', ...notes.slice(0, 5)].join('\n'));
      (await editors.open(vscode.Uri.file(input.out))).tell('showTriage');
      const summary = `Found ${counted(segmentCount, 'segment')} of speech in ${counted(recordingCount, 'recording')}.`;
      void announce(host, summary, notes, report.notes);
    },
  });
}

/** Only its header tells a corpus of segments from another. */
async function isTriaged(files: Files, corpus: string): Promise<boolean> {
  const source = await files.open(corpus);
  const start = await source.read(0, headerBytes).finally(() => source.close());
  return /\bscored_by\b/.test(new TextDecoder().decode(start));
}
