import type { Commands } from '../../command';

export const commands: Commands = {
  extract: () => import('./extract'),
  import: () => import('./import'),
};
