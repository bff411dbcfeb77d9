import type { Feature } from '../../feature';
import { showAccentsDialog } from './accents-dialog';
import { isOfSyllables, painteCurves } from './painte';
import { refitSyllables } from './refit';

export const feature: Feature = {
  commands: { accents: showAccentsDialog },
  queues: () =>
    isOfSyllables()
      ? [
          {
            title: 'Accents and boundaries',
            description: 'Proposals that take in the syllables around each row.',
            start: showAccentsDialog,
          },
        ]
      : [],
  followPitch: refitSyllables,
  trackCurves: { 'PaIntE fit': painteCurves },
};
