import { defineOptions } from '../../base/options';
import { speakerOption } from '../../corpus/settings/speaker-option';

const tier = { kind: 'text', valueName: 'tier' } as const;
const furtherTier = { ...tier, field: 'advanced' } as const;

/** The tiers that a model reads. */
export const inputOptions = defineOptions({
  syllables: {
    ...tier,
    title: 'Tier of syllables',
    description: 'The tier of syllables. If it is named, no other tier is guessed.',
    unset: 'guessed, or made from words and phones',
  },
  words: { ...furtherTier, title: 'Tier of words' },
  phones: { ...furtherTier, title: 'Tier of phones' },
  partsOfSpeech: {
    ...furtherTier,
    title: 'Tier of parts of speech',
    description: 'A tier with a tag under each word.',
  },
  english: {
    kind: 'switch',
    title: 'Tag the words as English',
    description: 'Tag the words as English. Words with ARPAbet phones always are.',
    field: 'advanced',
  },
  speaker: speakerOption,
});

/** The tiers that a model learns from. */
export const labelOptions = defineOptions({
  accents: {
    ...tier,
    title: 'Tier of accents',
    description: 'The tier of pitch accents, as intervals or points.',
    unset: 'found by its labels',
  },
  boundaries: {
    ...tier,
    title: 'Tier of boundary tones',
    description: 'The tier of boundary tones, which may be that of the accents.',
    unset: 'found by its labels',
  },
  labelMap: {
    kind: 'path',
    path: 'file',
    title: 'Fold labels with a table',
    description: 'A table with the columns from and to, which folds labels together.',
    valueName: 'csv',
    extensions: ['csv', 'tsv'],
    field: 'advanced',
  },
  presets: {
    kind: 'choices',
    title: 'Further folds',
    flag: 'preset',
    valueName: 'name',
    variadic: true,
    field: 'advanced',
    choices: [
      { id: 'no-downstep', title: 'Drop downstep', description: '!H* becomes H*' },
      {
        id: 'join-boundary',
        title: 'Join a bare boundary with the tone before it',
        description: '% after H becomes (H)%',
      },
    ],
  },
});

const { speaker, ...tiers } = inputOptions;

export const syllableCorpusOptions = defineOptions({
  ...tiers,
  ...labelOptions,
  speaker,
  out: {
    kind: 'path',
    path: 'update',
    title: 'Corpus of syllables',
    description: 'The corpus to write. If it exists, it is brought up to date and keeps its labels.',
    valueName: 'data',
    extensions: ['csv'],
    suggestion: 'syllables.csv',
    required: true,
  },
});

export const learningOptions = defineOptions({
  method: {
    kind: 'choice',
    title: 'Trees',
    description: 'How the trees are grown.',
    valueName: 'method',
    default: 'forest',
    choices: [
      { id: 'forest', title: 'Random forest' },
      { id: 'bagging', title: 'Bagging (slower)' },
    ],
  },
});

export const evaluationOptions = defineOptions({
  ...learningOptions,
  split: {
    kind: 'choice',
    title: 'What is left out',
    valueName: 'by',
    unset: 'speaker, if there are several',
    choices: [
      { id: 'speaker', title: 'Speaker' },
      { id: 'sentence', title: 'Sentence' },
    ],
  },
});

export const modelFileOptions = defineOptions({
  model: {
    kind: 'path',
    path: 'file',
    title: 'A model of accents',
    valueName: 'model',
    extensions: ['json'],
    required: true,
  },
  out: {
    kind: 'path',
    path: 'save',
    title: 'Save the model',
    description: 'The model to write.',
    valueName: 'model',
    extensions: ['json'],
    suggestion: 'accents-model.json',
    required: true,
  },
});
