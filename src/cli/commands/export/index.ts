import type { Commands } from '../../command';

export const commands: Commands = {
  export: () => import('./export'),
};
