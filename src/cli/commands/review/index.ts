import type { Commands } from '../../command';

export const commands: Commands = {
  diff: () => import('./diff'),
  merge: () => import('./merge'),
  'merge-driver': () => import('./merge-driver'),
  'install-merge-driver': () => import('./install-merge-driver'),
  history: () => import('./history'),
  'second-opinion': () => import('./second-opinion'),
  agree: () => import('./agree'),
};
