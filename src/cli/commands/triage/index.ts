import type { Commands } from '../../command';

export const commands: Commands = {
  triage: () => import('./triage'),
};
