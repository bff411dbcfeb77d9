import { defineOptions } from '../../base/options';
import { defaultLabelColumn } from '../../corpus/labels/labels';

export const suggestOptions = defineOptions({
  column: {
    kind: 'text',
    title: 'Column',
    description: 'The column of labels.',
    default: defaultLabelColumn,
  },
});
