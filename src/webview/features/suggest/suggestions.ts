import { computed, effect, signal } from '@preact/signals';
import { runCorpusJob } from '../../host/jobs';
import { contours, generation, hasContours, labelsIn, rowCount } from '../../state/corpus';
import { chosenColumn } from '../../state/label-columns';
import { isMakingMap } from '../../state/maps';
import { settings } from '../../state/preferences';
import { setLearntProposals } from '../../state/proposals';

/** Up to this size a refresh is quick, so it follows every label. Beyond it, it waits for a pause in the work. */
const smallCorpusRows = 5000;
const shortPauseMs = 300;
const longPauseMs = 2500;

const failure = signal<unknown>(undefined);
export const suggestionError = computed(() => failure.value);

const isEnabled = computed(() => settings.value.suggestLabels && hasContours.value);

/** Learns in the background from the labels so far. A run is left to finish, so that steady labelling cannot starve it. */
export function keepSuggestionsFresh(): void {
  const isRunning = signal(false);
  let learntFrom: unknown[] = [];
  effect(() => {
    const labels = labelsIn(chosenColumn.value);
    const inputs = [labels, contours.value];
    const isWorthIt = labels.includes('') && labels.some((label) => label !== '');
    if (!isEnabled.value || !isWorthIt) setLearntProposals(undefined);
    if (
      !isEnabled.value ||
      !isWorthIt ||
      isRunning.value ||
      inputs.every((input, index) => input === learntFrom[index])
    )
      return;
    const isSmall = rowCount.value <= smallCorpusRows;
    if (!isSmall && isMakingMap.value) return;
    const timer = setTimeout(
      () => {
        learntFrom = inputs;
        isRunning.value = true;
        void refresh(isSmall).finally(() => (isRunning.value = false));
      },
      isSmall ? shortPauseMs : longPauseMs,
    );
    return () => clearTimeout(timer);
  });
}

async function refresh(quick: boolean): Promise<void> {
  const [column, askedAt] = [chosenColumn.value, generation.value];
  try {
    const { proposals } = await runCorpusJob('suggest.suggestLabels', { column }, { quick });
    if (askedAt === generation.value)
      setLearntProposals({ column, proposals, source: 'the contours labelled so far' });
    failure.value = undefined;
  } catch (error) {
    failure.value = error;
  }
}
