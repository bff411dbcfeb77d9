import { defineOptions } from '../../base/options';
import { defaultLabelColumn } from '../../corpus/labels/labels';
import { exportFormats } from './formats';

const stretchOfContours = {
  kind: 'number',
  valueName: 'factor',
  min: 0.05,
  max: 20,
  default: 1,
  when: { as: ['figure'] },
  field: 'none',
} as const;

export const exportOptions = defineOptions({
  as: {
    kind: 'choice',
    title: 'What',
    description: 'What to write.',
    valueName: 'format',
    choices: exportFormats,
    required: true,
  },
  out: {
    kind: 'path',
    path: 'save',
    title: 'Export',
    description: 'The file to write, or the folder for textgrids and for spk of several recordings.',
    valueName: 'path',
    required: true,
    field: 'none',
  },
  column: {
    kind: 'text',
    title: 'Column',
    description: 'The column of labels.',
    unset: defaultLabelColumn,
    field: 'none',
  },
  map: {
    kind: 'text',
    title: 'Map',
    description: 'Which map.',
    unset: 'the first',
    when: { as: exportFormats.filter(({ usesMap }) => usesMap).map(({ id }) => id) },
    field: 'none',
  },
  by: {
    kind: 'text',
    title: 'Also count by',
    description: 'A column to count by as well.',
    valueName: 'column',
    unset: 'nothing else',
    when: { as: ['counts'] },
  },
  contourWidth: {
    ...stretchOfContours,
    title: 'Contour width',
    description: 'Draw the contours this many times as wide.',
  },
  contourHeight: {
    ...stretchOfContours,
    title: 'Contour height',
    description: 'Draw them this many times as tall.',
  },
});
