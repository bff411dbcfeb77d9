import { byFolder } from '../../base/by-folder';
import { analyses } from '../../runtime/catalog';
import type { Commands } from '../command';

const found = import.meta.glob<Commands>('./*/index.*', { eager: true, import: 'commands' });

/** In the order of the catalog. */
export const commands: Commands = Object.fromEntries(
  [...byFolder(found, Object.keys(analyses)).values()].flatMap((own) => Object.entries(own)),
);
