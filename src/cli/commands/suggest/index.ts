import type { Commands } from '../../command';

export const commands: Commands = {
  suggest: () => import('./suggest'),
  doubts: () => import('./doubts'),
};
