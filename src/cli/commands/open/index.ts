import type { Commands } from '../../command';

export const commands: Commands = {
  check: () => import('./check'),
  label: () => import('./label'),
  unit: () => import('./unit'),
};
