import type { Feature } from '../../feature';
import { colorBy } from '../../state/coloring';
import { openPanel, showDialog } from '../../state/panels';
import { ChooseDialog } from './choose-dialog';
import { compareArousal } from './compare-dialog';
import { ExportTracksDialog } from './export-dialog';
import { hearMostExcited, isTriaged, moreLikeThis, SegmentDetails } from './segments';
import { timelinePanel } from './timeline-panel';
import { TrainDialog } from './train-dialog';
import './triage.css';

const trainArousal = (): void => showDialog(<TrainDialog />);

export const feature: Feature = {
  commands: {
    showTriage() {
      colorBy('arousal');
      openPanel(timelinePanel);
    },
    trainArousal,
    compareArousal,
    moreLikeThis,
    exportLabelTracks: () => showDialog(<ExportTracksDialog />),
  },
  ItemDetails: ({ row }) =>
    isTriaged() ? <SegmentDetails row={row} onTimeline={() => openPanel(timelinePanel)} /> : null,
  queues: () =>
    isTriaged()
      ? [
          {
            title: 'Most excited',
            description: 'Every segment by its peak arousal, played from the peak.',
            start: hearMostExcited,
          },
          {
            title: 'Segments to label',
            description: 'Choose those that would teach a model most, for several people.',
            start: () => showDialog(<ChooseDialog />),
          },
          {
            title: 'Which is more excited?',
            description: 'Compare pairs by ear, to train a ranker.',
            start: compareArousal,
          },
        ]
      : [],
};
