import type { Commands } from '../../command';

export const commands: Commands = {
  train: () => import('./train'),
  predict: () => import('./predict'),
  evaluate: () => import('./evaluate'),
};
