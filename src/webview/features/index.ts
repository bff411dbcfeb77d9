import { byFolder } from '../../base/by-folder';
import type { Feature } from '../feature';

/** The order of their buttons, banners and details. Any other folder follows these. */
const first = [
  'problems',
  'conventions',
  'labelling',
  'suggest',
  'queues',
  'find',
  'review',
  'table',
  'pitch',
  'map',
  'export',
];

const found = import.meta.glob<Feature>('./*/index.*', { eager: true, import: 'feature' });

export const features = [...byFolder(found, first).values()];
