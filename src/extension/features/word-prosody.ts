import * as vscode from 'vscode';
import type { ContextReport } from '../../analyses/word-prosody/folder-jobs';
import {
  contextEncoders,
  defaultEncoders,
  defaultHoldOut,
  encoderDescriptions,
} from '../../analyses/word-prosody/settings';
import type { SpeechSource } from '../../analyses/word-prosody/speech/read';
import { counted } from '../../base/display-text';
import type { CommandContext, Feature } from '../feature';
import type { Host } from '../host';

const title = 'Model Prosody in Context';

const tasks = [
  { label: 'Train a model', detail: 'Learns from this folder, and opens a map of its words', run: train },
  { label: 'Use a trained model', detail: "Opens a map of this folder's words", run: predict },
  { label: 'Write sound files', detail: 'Each sentence in four versions, from a trained model', run: render },
];

export const wordProsody: Feature = {
  commands: {
    async context(command) {
      const { host, resource } = command;
      const isFolder = resource && (await host.files.stat(resource.fsPath))?.isFolder;
      const folder = isFolder
        ? resource.fsPath
        : await host.access.pick({
            kind: 'folder',
            title: 'Folder of recordings, TextGrids and transcripts',
          });
      const task = folder && (await vscode.window.showQuickPick(tasks, { title }));
      if (!task) return;
      const speaker = await vscode.window.showInputBox({
        title,
        prompt:
          'Speaker pattern, such as ^([^_]+)_ for the start of the file name. Leave it empty if each folder has one speaker.',
      });
      if (speaker !== undefined) await task.run(command, { folder, speaker: speaker || undefined });
    },
  },
};

async function train(command: CommandContext, source: SpeechSource): Promise<void> {
  const choices = contextEncoders.map((label) => ({
    label,
    description: encoderDescriptions[label],
    picked: defaultEncoders.includes(label),
  }));
  const chosen = await vscode.window.showQuickPick(choices, {
    title: 'Predict prosody from',
    canPickMany: true,
  });
  const corpus = chosen && (await pickCorpus(command.host, source));
  if (!corpus) return;
  const encoders = chosen.map(({ label }) => label);
  const input = {
    ...source,
    encoders,
    holdOut: defaultHoldOut,
    corpus,
    out: `${corpus.replace(/\.csv$/i, '')}.model.json`,
  };
  await show(command, corpus, await command.host.runWithProgress(title, 'word-prosody.train', input));
}

async function predict(command: CommandContext, source: SpeechSource): Promise<void> {
  const model = await pickModel(command.host, source);
  const out = model && (await pickCorpus(command.host, source));
  if (out)
    await show(
      command,
      out,
      await command.host.runWithProgress(title, 'word-prosody.predict', { ...source, model, out }),
    );
}

async function render({ host }: CommandContext, source: SpeechSource): Promise<void> {
  const model = await pickModel(host, source);
  const out = model && (await host.access.pick({ kind: 'folder', title: 'Folder to write into' }));
  if (!out) return;
  const { sentences, notes } = await host.runWithProgress(title, 'word-prosody.render', {
    ...source,
    model,
    out,
  });
  for (const note of notes) host.log.warn(note);
  const steps = notes.length > 0 ? [`Show ${counted(notes.length, 'Note')}`] : [];
  const summary = `Wrote four versions of ${counted(sentences, 'sentence')}.`;
  if (await vscode.window.showInformationMessage(summary, ...steps)) host.log.show();
}

function pickModel(host: Host, { folder }: SpeechSource): Promise<string | undefined> {
  return host.access.pick(
    { kind: 'file', title: 'Trained model', extensions: ['json'] },
    vscode.Uri.file(folder),
  );
}

function pickCorpus(host: Host, { folder }: SpeechSource): Promise<string | undefined> {
  return host.access.pick(
    { kind: 'save', title: 'Corpus of words', suggestion: 'words.csv', extensions: ['csv'] },
    vscode.Uri.file(folder),
  );
}

async function show({ host, editors }: CommandContext, corpus: string, report: ContextReport): Promise<void> {
  for (const note of report.notes) host.log.warn(note);
  (await editors.open(vscode.Uri.file(corpus))).tell('showProsodyModel', report);
}
