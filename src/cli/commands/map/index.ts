import type { Commands } from '../../command';

export const commands: Commands = {
  map: () => import('./map'),
};
