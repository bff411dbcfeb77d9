import type { Commands } from '../../command';

export const commands: Commands = {
  accents: () => import('./accents'),
};
