import { defineOptions } from '../../base/options';
import { speakerOption } from './speaker-option';

const forNuclei = { kind: 'text', when: { sample: ['nuclei'] } } as const;

/** How the contours of a corpus are made from its recordings. */
export const extractionOptions = defineOptions({
  sample: {
    kind: 'choice',
    title: 'Where pitch is sampled',
    valueName: 'way',
    default: 'whole',
    choices: [
      { id: 'whole', title: 'Evenly over the voiced stretch' },
      { id: 'nuclei', title: 'Five in each stressed vowel' },
    ],
  },
  points: {
    kind: 'number',
    title: 'Points in a contour',
    valueName: 'count',
    whole: true,
    min: 3,
    max: 1000,
    default: 30,
    when: { sample: ['whole'] },
  },
  unit: {
    kind: 'choice',
    title: 'What a row is',
    valueName: 'unit',
    default: 'utterance',
    choices: [
      { id: 'utterance', title: 'Recording' },
      { id: 'word', title: 'Word' },
      { id: 'syllable', title: 'Syllable' },
      { id: 'interval', title: 'Labelled interval of a tier' },
    ],
  },
  tier: {
    kind: 'text',
    title: 'Tier',
    description: 'The tier whose labelled intervals are the rows.',
    unset: 'words and syllables are found without it',
    when: { unit: ['word', 'syllable', 'interval'] },
  },
  phonesTier: { kind: 'text', title: 'Tier of phones', unset: 'found by its name' },
  interestTier: {
    ...forNuclei,
    title: 'Tier of words of interest',
    description: 'Only the vowels of words that are labelled on this tier count.',
    unset: 'woi, if there is one',
  },
  vowels: {
    ...forNuclei,
    title: 'Vowels',
    description: 'The vowels that are sampled: a word for a kind, or a regular expression for whole labels.',
    valueName: 'which',
    default: 'stressed',
    keywords: {
      choices: [
        { id: 'stressed', title: 'Stressed' },
        { id: 'primary', title: 'With primary stress' },
        { id: 'all', title: 'All' },
      ],
      other: {
        title: 'Those that match a pattern',
        label: 'Vowel pattern',
        description: 'A regular expression for the whole label.',
        example: '[AEIOU].*',
      },
    },
  },
  speaker: speakerOption,
  meta: {
    kind: 'path',
    path: 'file',
    title: 'Table to join',
    description: 'A table of labels, speakers or other columns, with a column that names the recordings.',
    valueName: 'table',
    extensions: ['csv', 'tsv', 'txt'],
  },
});
