import { defineOptions } from '../../base/options';
import { extractionOptions } from '../../corpus/settings/extraction-options';

export const extractOptions = defineOptions({
  out: {
    kind: 'path',
    path: 'update',
    title: 'Corpus',
    description: 'The corpus to write. If it exists, its labels are kept, and its settings are the defaults.',
    valueName: 'data',
    extensions: ['csv'],
    required: true,
  },
  ...extractionOptions,
  force: { kind: 'switch', title: 'Also replace contours that you typed, or that another program wrote' },
});
