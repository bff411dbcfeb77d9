import type { Feature } from '../../feature';
import { togglePanel } from '../../state/panels';
import { goThroughDoubtfulTracks } from './doubtful-queue';
import './pitch.css';
import { doubtfulQueueTitle, inspectorPanel } from './panel';

export const feature: Feature = {
  tool: { icon: 'pulse', panel: inspectorPanel },
  commands: { inspect: () => togglePanel(inspectorPanel), doubtfulTracks: goThroughDoubtfulTracks },
  queues: () => [
    {
      title: doubtfulQueueTitle,
      description: 'Octave jumps, creak and little voicing, the worst first.',
      start: goThroughDoubtfulTracks,
    },
  ],
};
