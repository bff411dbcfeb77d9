import type { Feature } from '../../feature';
import { showLearnDialog } from './learn-dialog';
import { learntOffers, saveLastLearnt } from './learnt';
import { applySavedModel, enrolInSavedModel, rankByVoice } from './queues';

export const feature: Feature = {
  commands: {
    learnColumn: showLearnDialog,
    saveModel: saveLastLearnt,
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
    ...learntOffers(),
  ],
};
