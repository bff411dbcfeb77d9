import type { Feature } from '../../feature';
import { goThroughSuggestions } from '../../state/proposals';
import { goThroughDoubts, labelQueues, teachTheModel } from './label-queues';
import { showSeparation } from './separation-dialog';
import { keepSuggestionsFresh } from './suggestions';
import { SuggestionsSection } from './suggestions-section';

export const feature: Feature = {
  commands: {
    suggestions: goThroughSuggestions,
    teach: teachTheModel,
    doubts: goThroughDoubts,
    separation: showSeparation,
  },
  queues: labelQueues,
  QueuesSection: SuggestionsSection,
  start: keepSuggestionsFresh,
};
