import type { Commands } from '../../command';

export const commands: Commands = {
  context: () => import('./context'),
};
