import { defineOptions } from '../../base/options';
import { modelAccessOptions } from '../../base/pretrained';
import { speakerOption } from '../../corpus/settings/speaker-option';

export const scoreOptions = defineOptions({
  model: {
    kind: 'path',
    path: 'file',
    title: 'Model of arousal',
    description: 'A trained model of arousal.',
    extensions: ['json'],
    required: true,
  },
  ...modelAccessOptions,
});

export const triageOptions = defineOptions({
  speaker: speakerOption,
  ...scoreOptions,
  model: { ...scoreOptions.model, required: false, unset: 'a rule on pitch, level and spectral tilt' },
  out: {
    kind: 'path',
    path: 'update',
    title: 'Corpus',
    description: 'The corpus to write. If it exists, its scores are renewed and all else is kept.',
    valueName: 'data',
    extensions: ['csv'],
    suggestion: 'segments.csv',
    required: true,
  },
});

export const chooseOptions = defineOptions({
  annotators: {
    kind: 'list',
    title: 'Annotators',
    description: 'Three to five names. Each labels the same segments blind, in a column of their own.',
    required: true,
    once: true,
  },
  count: {
    kind: 'number',
    title: 'Segments',
    description: 'How many to choose.',
    whole: true,
    min: 1,
    default: 100,
  },
});

export const similarOptions = defineOptions({
  count: {
    kind: 'number',
    title: 'Segments',
    description: 'How many to list.',
    whole: true,
    min: 0,
    default: 20,
  },
});

export const arousalOptions = defineOptions({
  targets: {
    kind: 'list',
    title: 'Columns',
    description: 'Columns of ratings, or of low, medium and high. Several are averaged.',
    flag: 'target',
    valueName: 'columns',
    unset: 'label and the second opinions on it',
  },
  high: {
    kind: 'list',
    title: 'Labels that mean high',
    description: 'Labels that mean high arousal, such as anger and fear. All others then mean low.',
    valueName: 'labels',
  },
  method: {
    kind: 'choice',
    title: 'Model',
    unset: 'a ranker if there are comparisons, or else an SVM',
    choices: [
      { id: 'svm', title: 'An SVM: the probability of high arousal' },
      { id: 'ranker', title: 'A ranker, from labels and comparisons' },
    ],
  },
  features: {
    kind: 'choice',
    title: 'Features',
    valueName: 'set',
    default: 'acoustic',
    choices: [
      { id: 'acoustic', title: 'Acoustic statistics' },
      { id: 'wav2vec2', title: 'wav2vec2 (slow)' },
    ],
  },
  group: {
    kind: 'text',
    title: 'Hold out together',
    description: 'Rows that share a value in this column are held out together in testing.',
    valueName: 'column',
    unset: 'each speaker, or else each recording',
    field: 'advanced',
  },
  adaptTo: {
    kind: 'path',
    path: 'file',
    title: 'Adapt to another corpus',
    description: 'A corpus of unlabelled segments that the ranker will be used on.',
    valueName: 'data',
    extensions: ['csv'],
    field: 'advanced',
  },
  out: {
    kind: 'path',
    path: 'save',
    title: 'Save the arousal model',
    description: 'The model to write.',
    extensions: ['json'],
    suggestion: 'arousal-model.json',
    required: true,
    field: 'none',
  },
  ...modelAccessOptions,
});

export const tracksOptions = defineOptions({
  format: {
    kind: 'choice',
    title: 'Format',
    description: 'A file for each recording, with speech, music, noise, arousal, peaks and labels.',
    flag: 'as',
    valueName: 'format',
    default: 'textgrid',
    choices: [
      { id: 'textgrid', title: 'Praat TextGrids' },
      { id: 'audacity', title: 'Audacity labels' },
    ],
  },
  out: { kind: 'path', path: 'folder', title: 'Folder to write into', required: true, field: 'none' },
});
