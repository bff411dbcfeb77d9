import type { Feature } from '../../feature';
import type { Panel } from '../../state/page-state';
import { togglePanel } from '../../state/panels';
import { goThroughSuggestions } from '../../state/proposals';
import { goThroughDoubts, labelQueues, teachTheModel } from './label-queues';
import { QueueBanner } from './queue-banner';
import { QueuesPanel } from './queues-panel';
import './queues.css';
import { showSeparation } from './separation-dialog';
import { keepSuggestionsFresh } from './suggestions';

const queuesPanel: Panel = { title: 'Queues', place: 'side', Content: QueuesPanel };

export const queues: Feature = {
  tool: { icon: 'checklist', panel: queuesPanel },
  commands: {
    queues: () => togglePanel(queuesPanel),
    suggestions: goThroughSuggestions,
    teach: teachTheModel,
    doubts: goThroughDoubts,
    separation: showSeparation,
  },
  queues: labelQueues,
  Banner: QueueBanner,
  start: keepSuggestionsFresh,
};
