import { useSignal } from '@preact/signals';
import { InputError } from '../../../base/errors';
import { unitChoices, type PitchUnit } from '../../../corpus/contours/pitch-scale';
import { runCorpusJob } from '../../host/jobs';
import { corpus } from '../../state/corpus';
import { showDialog } from '../../state/panels';
import { Dialog } from '../../ui/dialog';
import { SelectField } from '../../ui/fields';

export function askForUnit(): void {
  showDialog(<UnitDialog />);
}

/** The document reads the corpus again when its settings change. */
function UnitDialog() {
  const current = corpus.peek()?.contours.unit ?? 'unknown';
  const unit = useSignal<PitchUnit | ''>(current === 'unknown' ? '' : current);
  const chosen = unitChoices.find(({ id }) => id === unit.value);
  const store = (): Promise<void> => {
    if (!chosen) throw new InputError('Choose a unit.');
    return runCorpusJob('open.storePitchUnit', { unit: chosen.id });
  };
  return (
    <Dialog title="Pitch unit" action="Set unit" onSubmit={store}>
      <SelectField
        label="The pitch values are in"
        hint={chosen && 'description' in chosen ? `${chosen.description}.` : undefined}
        bind={unit}
        options={current === 'unknown' ? [{ id: '', title: 'Choose…' }, ...unitChoices] : unitChoices}
      />
      <p class="muted">The values stay as they are. The unit is stored in tunemap.json, beside the corpus.</p>
    </Dialog>
  );
}
