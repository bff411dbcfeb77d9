import type { Commands } from '../../command';

export const commands: Commands = {
  pitch: () => import('./pitch'),
};
