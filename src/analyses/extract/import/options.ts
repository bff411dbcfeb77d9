import { defineOptions } from '../../../base/options';
import { unitChoices } from '../../../corpus/contours/pitch-scale';

export const importOptions = defineOptions({
  fileColumn: {
    kind: 'text',
    flag: 'file',
    valueName: 'column',
    title: 'Column of recordings',
    description: 'The column that names the recording.',
    unset: 'found by its name',
  },
  valueColumn: {
    kind: 'text',
    flag: 'value',
    valueName: 'column',
    title: 'Column of pitch',
    description: 'The column of pitch values, in a table with one row for each point.',
    unset: 'found by its name',
    conflicts: ['pointColumns'],
  },
  pointColumns: {
    kind: 'list',
    flag: 'points',
    valueName: 'columns',
    title: 'Columns of points',
    description:
      'The columns of pitch values, in a table with one column for each point: all in order, or the first of a numbered series.',
    unset: 'found by their names',
  },
  by: {
    kind: 'list',
    valueName: 'columns',
    title: 'Tell contours apart by',
    description:
      'Further columns that tell the contours of one recording apart. The column of recordings alone makes one contour of each.',
  },
  unit: {
    kind: 'choice',
    title: 'Unit',
    description: 'What the values are in. They stay as they are, and the unit is stored with the corpus.',
    choices: unitChoices,
    unset: 'taken from the column’s name or the values, where that is plain',
    conflicts: ['scale'],
  },
  scale: {
    kind: 'choice',
    valueName: 'unit',
    title: 'Convert from',
    description: 'Converts values in this unit to 20 a semitone.',
    choices: [
      { id: 'semitones', title: 'Semitones' },
      { id: 'octaves', title: 'Octaves' },
    ],
    field: 'advanced',
  },
  out: {
    kind: 'path',
    path: 'save',
    title: 'Corpus',
    description: 'The corpus to write.',
    valueName: 'data',
    extensions: ['csv'],
    required: true,
  },
});
