import { defineOptions } from '../../base/options';
import { modelAccessOptions } from '../../base/pretrained';
import { speakerOption } from '../../corpus/settings/speaker-option';

const folderOptions = { speaker: speakerOption, ...modelAccessOptions };

const learningOptions = defineOptions({
  encoders: {
    kind: 'choices',
    title: 'Predict prosody from',
    description: 'What the text offers to predict from.',
    valueName: 'list',
    default: ['syntax'],
    choices: [
      {
        id: 'syntax',
        title: 'Syntax',
        description: 'Part of speech, word class, compound nouns and punctuation',
      },
      { id: 'bert', title: 'BERT', description: 'Word meanings from a pretrained English encoder' },
      {
        id: 'neighbours',
        title: 'Neighbours',
        description: 'The neighbouring sentences, if the recordings follow on from each other',
      },
    ],
  },
  holdOut: {
    kind: 'number',
    title: 'Share held out',
    description: 'The share of the sentences that is tested on, and not learnt from.',
    valueName: 'share',
    min: 0,
    below: 1,
    default: 0.1,
    field: 'advanced',
  },
});

const { model } = defineOptions({
  model: {
    kind: 'path',
    path: 'file',
    title: 'Trained model',
    description: 'A trained model of the prosody of words.',
    extensions: ['json'],
    required: true,
  },
});

export const trainOptions = defineOptions({
  ...folderOptions,
  ...learningOptions,
  out: { ...model, flag: 'out', path: 'save', title: 'Model', description: 'The model to write.' },
});

export const evaluateOptions = defineOptions({
  ...folderOptions,
  ...learningOptions,
  holdOut: { ...learningOptions.holdOut, default: 0.2 },
  model: {
    ...model,
    description: 'Test this model on the sentences that are new to it.',
    required: false,
    conflicts: ['encoders', 'holdOut'],
  },
});

export const predictOptions = defineOptions({
  ...folderOptions,
  model,
  out: {
    kind: 'path',
    path: 'update',
    title: 'Corpus of words',
    description: "The corpus to write. If it exists, the model's columns are renewed and all else is kept.",
    valueName: 'data',
    extensions: ['csv'],
    suggestion: 'words.csv',
    required: true,
  },
});

export const renderOptions = defineOptions({
  ...folderOptions,
  model,
  out: { kind: 'path', path: 'folder', title: 'Folder to write into', required: true },
  heldOut: { kind: 'switch', title: 'Only the sentences that the model has not learnt from' },
});

export const ratingsOptions = defineOptions({
  model: {
    ...model,
    description: 'The file or id of the model whose ratings count. Default: the one that was rated last.',
    required: false,
  },
});
