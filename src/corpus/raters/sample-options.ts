import { defineOptions } from '../../base/options';
import { defaultLabelColumn } from '../labels/labels';

export const sampleOptions = defineOptions({
  annotator: {
    kind: 'text',
    title: 'Annotator',
    description: 'Their labels go in a column of their own, which ends in this name.',
    required: true,
    once: true,
  },
  size: {
    kind: 'number',
    title: 'Rows',
    description: 'How many rows to draw.',
    whole: true,
    min: 1,
    default: 50,
  },
  column: {
    kind: 'text',
    title: 'Column',
    description: 'The column that gets a second opinion.',
    default: defaultLabelColumn,
    field: 'none',
  },
  balanceBy: {
    kind: 'text',
    title: 'Balance by',
    description: 'Each value of this column gets an equal share, as far as it has the rows.',
    valueName: 'column',
    unset: 'the speaker, if there is one',
  },
});
