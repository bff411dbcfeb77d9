// The editor's export dialog reads this file, so it needs nothing of Node.

export type ExportKind =
  'figure' | 'means' | 'counts' | 'long' | 'textgrids' | 'prosobeast' | 'spk' | 'rttm' | 'methods';

export interface ExportFormat {
  id: ExportKind;
  title: string;
  description: string;
  /** The first is the default. None means that the export is a folder. */
  extensions: string[];
  usesMap: boolean;
  /** It can be made of some rows only. */
  takesRows?: boolean;
}

export const exportFormats: ExportFormat[] = [
  {
    id: 'figure',
    takesRows: true,
    title: 'Map figure',
    description: 'The map with its legend, ready to print.',
    extensions: ['svg', 'png'],
    usesMap: true,
  },
  {
    id: 'means',
    takesRows: true,
    title: 'Mean contours',
    description: "Each label's mean and spread, as a figure or a table.",
    extensions: ['svg', 'png', 'csv'],
    usesMap: false,
  },
  {
    id: 'counts',
    takesRows: true,
    title: 'Label counts',
    description: 'How many rows have each label, in all or by another column.',
    extensions: ['csv'],
    usesMap: false,
  },
  {
    id: 'long',
    takesRows: true,
    title: 'Long table',
    description: 'One row for each pitch point, for R.',
    extensions: ['csv'],
    usesMap: false,
  },
  {
    id: 'textgrids',
    title: 'TextGrids',
    description: 'Copies of the TextGrids, each with a tier of labels.',
    extensions: [],
    usesMap: false,
  },
  {
    id: 'prosobeast',
    title: 'ProsoBeast',
    description: 'A corpus with its maps, and a label file, that ProsoBeast opens.',
    extensions: ['csv'],
    usesMap: true,
  },
  {
    id: 'spk',
    title: 'Red Hen speakers',
    description: 'Labelled turns, in a .spk file for each recording.',
    extensions: [],
    usesMap: false,
  },
  {
    id: 'rttm',
    title: 'RTTM',
    description: 'Labelled turns, for diarisation tools.',
    extensions: ['rttm'],
    usesMap: false,
  },
  {
    id: 'methods',
    title: 'Methods paragraph',
    description: 'How the contours and the map were made, with settings and seed.',
    extensions: ['txt', 'md'],
    usesMap: true,
  },
];
