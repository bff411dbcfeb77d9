// How the file's cells were read: its pitch unit, and R's NA.
import { useSignal } from '@preact/signals';
import { emptiedLabelsNote } from '../../../corpus/labels/missing';
import type { Feature } from '../../feature';
import { corpus, hasContours } from '../../state/corpus';
import { preference } from '../../state/preferences';
import { Button, Icon } from '../../ui/button';
import { askForUnit } from './unit-dialog';

/** Labelling lowers the count, and the banner comes back only if it rises. */
const seenEmptiedLabels = preference('seenEmptiedLabels', 0);

export const feature: Feature = {
  commands: { pitchUnit: askForUnit },
  Banner: () => (
    <>
      <UnitBanner />
      <EmptiedLabelsBanner />
    </>
  ),
};

function UnitBanner() {
  const isDismissed = useSignal(false);
  const open = corpus.value;
  if (!hasContours.value || open?.contours.unit !== 'unknown' || open.readOnly || isDismissed.value)
    return null;
  return (
    <section class="banner" aria-label="Pitch unit">
      <Icon name="question" />
      <span class="spacer">
        What unit are the pitch values in? Until you say, contours have a shape but no size.
      </span>
      <Button onClick={askForUnit}>Set unit…</Button>
      <Button icon="close" title="Dismiss" onClick={() => (isDismissed.value = true)} />
    </section>
  );
}

function EmptiedLabelsBanner() {
  const count = corpus.value?.emptiedLabels ?? 0;
  if (count <= seenEmptiedLabels.value) return null;
  return (
    <section class="banner" aria-label="Labels read as empty">
      <Icon name="info" />
      <span class="spacer">{emptiedLabelsNote(count)}</span>
      <Button icon="close" title="Dismiss" onClick={() => (seenEmptiedLabels.value = count)} />
    </section>
  );
}
