import { byFolder } from '../../base/by-folder';
import type { Feature } from '../feature';

/** The name of a feature's folder is the scope of its requests. */
export const features = byFolder(
  import.meta.glob<Feature>('./*/index.*', { eager: true, import: 'feature' }),
);
