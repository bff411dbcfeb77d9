import { defineOptions } from '../../base/options';
import { speakerOption } from '../../corpus/settings/speaker-option';

export const pitchTableOptions = defineOptions({
  outFolder: {
    kind: 'path',
    path: 'folder',
    title: 'Folder',
    description: 'Where to write NAME.csv.',
    flag: 'out',
    required: true,
  },
  speakerPattern: speakerOption,
  withVoicing: {
    kind: 'switch',
    title: 'Voicing',
    description: 'Add a column with the probability of voicing.',
    flag: 'voicing',
  },
});
