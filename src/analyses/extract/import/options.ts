import { defineOptions } from '../../../base/options';

export const importOptions = defineOptions({
  fileColumn: {
    kind: 'text',
    title: 'Column of recordings',
    description: 'The column that names the recording.',
    flag: 'file',
    valueName: 'column',
    unset: 'found by its name, such as file or filename',
  },
  valueColumn: {
    kind: 'text',
    title: 'Column of pitch',
    description: 'The column of pitch values, in a table with one row for each point.',
    flag: 'value',
    valueName: 'column',
    unset: 'f0, pitch or the like, or a numbered series of columns',
  },
  by: {
    kind: 'list',
    title: 'Tell contours apart by',
    description: 'Further columns that tell the contours of one recording apart.',
    valueName: 'columns',
  },
  scale: {
    kind: 'choice',
    title: 'Unit',
    description: 'The unit of values that are not in Hz.',
    valueName: 'unit',
    unset: 'they are kept as they are',
    choices: [
      { id: 'semitones', title: 'Semitones' },
      { id: 'octaves', title: 'Octaves' },
    ],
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
