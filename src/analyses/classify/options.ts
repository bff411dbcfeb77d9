import { defineOptions } from '../../base/options';
import { modelAccessOptions } from '../../base/pretrained';
import { defaultLabelColumn } from '../../corpus/labels/labels';
import { speakerOption } from '../../corpus/settings/speaker-option';
import { methodDescriptions, methodNames, methodTitles } from './names';

/** In the editor the data are a corpus, which names its speakers. */
const speakerPattern = { ...speakerOption, field: 'none' } as const;

export const learningOptions = defineOptions({
  target: {
    kind: 'text',
    title: 'Column',
    description: 'The column to learn. Its labelled rows are the examples.',
    valueName: 'column',
    default: defaultLabelColumn,
  },
  method: {
    kind: 'choice',
    title: 'Method',
    description: 'Naming a method is quicker than trying five.',
    flag: 'model',
    valueName: 'method',
    unset: 'the best on held-out rows',
    choices: methodNames.map((id) => ({ id, title: methodTitles[id], description: methodDescriptions[id] })),
  },
  group: {
    kind: 'text',
    title: 'Hold out together',
    description:
      'Rows that share a value in this column are held out together, so that the score holds for a speaker or recording that the model has not heard.',
    valueName: 'column',
    unset: 'each speaker, where that can be',
  },
  absolute: {
    kind: 'switch',
    title: "Do not compare a row with its speaker's other rows",
  },
  folds: {
    kind: 'number',
    title: 'Folds',
    description: 'Test on at most this many held-out parts.',
    valueName: 'count',
    whole: true,
    min: 2,
    field: 'advanced',
  },
  speakerPattern,
  ...modelAccessOptions,
});

export const predictOptions = defineOptions({
  unlabelledOnly: {
    kind: 'switch',
    title: "Only the rows with no label in the model's column",
    flag: 'unlabelled',
    field: 'none',
  },
  reject: {
    kind: 'switch',
    title: 'Give no label to a voice that is none of those learnt',
    description: 'Give no label to a voice that was never enrolled. Only Gaussian mixtures can tell.',
  },
  like: {
    kind: 'text',
    title: 'Rank by likeness to',
    description: 'Rank the rows by likeness to this label.',
    valueName: 'label',
    field: 'none',
  },
  speakerPattern,
  ...modelAccessOptions,
});
