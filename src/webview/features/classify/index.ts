import type { Feature } from '../../feature';
import { showLearnDialog } from './learn-dialog';
import { applySavedModel, enrolInSavedModel, rankByVoice } from './queues';

export const classify: Feature = {
  commands: {
    learnColumn: showLearnDialog,
    applyModel: applySavedModel,
    enrolVoices: enrolInSavedModel,
    rankByVoice,
  },
  queues: () => [
    {
      title: 'Learn this column from audio',
      description: 'For speaker, gender, emotion or tone: a score first, then suggestions.',
      start: showLearnDialog,
    },
  ],
};
