import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import type { ContextReport } from '../../../analyses/word-prosody/folder-jobs';
import { predictOptions, renderOptions, trainOptions } from '../../../analyses/word-prosody/options';
import { counted } from '../../../base/display-text';
import { defineOptions, settleOptions } from '../../../base/options';
import type { CommandContext, Feature } from '../../feature';
import { chooseFolder, showForm } from '../../form';
import { announce } from '../../notes';

/** One form for the three jobs on a folder. */
const options = defineOptions({
  task: {
    kind: 'choice',
    title: 'Task',
    default: 'train',
    choices: [
      {
        id: 'train',
        title: 'Train a model',
        description: 'Learns from this folder, and opens a map of its words.',
      },
      { id: 'predict', title: 'Use a trained model', description: "Opens a map of this folder's words." },
      {
        id: 'render',
        title: 'Write sound files',
        description: 'Each sentence in four versions, from a trained model.',
      },
    ],
  },
  speaker: trainOptions.speaker,
  encoders: { ...trainOptions.encoders, when: { task: ['train'] } },
  holdOut: { ...trainOptions.holdOut, when: { task: ['train'] } },
  model: { ...predictOptions.model, when: { task: ['predict', 'render'] } },
  corpus: { ...predictOptions.out, when: { task: ['train', 'predict'] } },
  sounds: { ...renderOptions.out, when: { task: ['render'] } },
  heldOut: { ...renderOptions.heldOut, when: { task: ['render'] } },
});

export const feature: Feature = { commands: { context: modelProsody } };

async function modelProsody({ host, editors, resource }: CommandContext): Promise<void> {
  const folder = await chooseFolder(host, resource, 'Folder of recordings, TextGrids and transcripts');
  if (folder === undefined) return;
  async function show(corpus: string, report: ContextReport): Promise<void> {
    for (const note of report.notes) host.log.warn(note);
    (await editors.open(vscode.Uri.file(corpus))).tell('showProsodyModel', report);
  }
  await showForm(host, {
    title: 'Model Prosody in Context',
    about: 'Learns the prosody of words, predicts it from their text, and lets you hear the difference.',
    action: 'Start',
    subject: folder,
    options,
    storedIn({ context: link, speaker }, corpus) {
      const { model } = (link ?? {}) as { model?: unknown };
      return typeof model === 'string' ? { speaker, model: resolve(dirname(corpus), model) } : undefined;
    },
    async run({ task, corpus = '', sounds, ...shown }, context) {
      const values = { speaker: '', ...shown };
      if (task === 'train') {
        const out = `${corpus.replace(/\.csv$/i, '')}.model.json`;
        const input = { folder, corpus, ...settleOptions(trainOptions, { ...values, out }) };
        await show(corpus, await host.run('word-prosody.train', input, context));
      } else if (task === 'predict') {
        const input = { folder, ...settleOptions(predictOptions, { ...values, out: corpus }) };
        await show(corpus, await host.run('word-prosody.predict', input, context));
      } else {
        const input = { folder, ...settleOptions(renderOptions, { ...values, out: sounds }) };
        const { sentences, notes } = await host.run('word-prosody.render', input, context);
        void announce(host, `Wrote four versions of ${counted(sentences, 'sentence')}.`, notes);
      }
    },
  });
}
