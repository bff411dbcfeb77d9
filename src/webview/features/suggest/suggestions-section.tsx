import { useSignal } from '@preact/signals';
import { sum } from 'd3-array';
import { inform } from '../../state/notices';
import { settings } from '../../state/preferences';
import {
  acceptProposals,
  activeProposals,
  discardProposals,
  goThroughSuggestions,
  offeredProposals,
  openProposals,
  proposalsAbove,
} from '../../state/proposals';
import { isShown } from '../../state/targets';
import { Button } from '../../ui/button';
import { NumberField } from '../../ui/fields';
import { counted, percent } from '../../ui/format';
import { ErrorText } from '../../ui/status';
import { showSeparation } from './separation-dialog';
import { suggestionError } from './suggestions';

export function SuggestionsSection() {
  return (
    <section class="stack">
      <h3>Suggestions</h3>
      {openProposals.value.length > 0 ? <Suggestions /> : <NoSuggestions />}
      <Button onClick={showSeparation}>How well do the labels separate?</Button>
    </section>
  );
}

function NoSuggestions() {
  if (suggestionError.value !== undefined) return <ErrorText error={suggestionError.value} />;
  return (
    <small>
      {settings.value.suggestLabels
        ? 'Unlabelled rows get suggestions once two labels are in use.'
        : 'Suggestions are off in the settings.'}
    </small>
  );
}

function Suggestions() {
  const threshold = useSignal(0.9);
  const set = activeProposals.value;
  const sure = proposalsAbove(threshold.value);
  const hiddenCount = sure.filter(({ row }) => !isShown(row)).length;
  const acceptAll = (): void => {
    acceptProposals(sure);
    inform(`Accepted ${counted(sure.length, 'suggestion')}. One undo takes them all back.`);
  };
  return (
    <>
      <small>
        {counted(openProposals.value.length, 'suggestion')} from {set?.source}. Nothing is written until you
        accept it.
      </small>
      <Button onClick={goThroughSuggestions}>Go through them, surest first</Button>
      <NumberField
        type="range"
        label={`Confidence of at least ${percent(threshold.value)}`}
        bind={threshold}
        min={0}
        max={1}
        step={0.01}
        hint={
          sure.length > 0 &&
          `Expect about ${Math.round(sum(sure, ({ confidence }) => 1 - confidence))} of these to be wrong.`
        }
      />
      <Button disabled={sure.length === 0} onClick={acceptAll}>
        {sure.length > 0 ? `Accept ${counted(sure.length, 'suggestion')}` : 'None is that sure'}
      </Button>
      {hiddenCount > 0 && <small>That includes {counted(hiddenCount, 'row')} that the filter hides.</small>}
      {set && offeredProposals.value.includes(set) && (
        <Button onClick={() => discardProposals(set)}>Discard these suggestions</Button>
      )}
    </>
  );
}
