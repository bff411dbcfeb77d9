import { useSignal } from '@preact/signals';
import { InputError } from '../../../base/errors';
import { raggedRow } from '../../../numeric/ragged';
import { runCorpusJob } from '../../host/jobs';
import { playRow, playSound } from '../../sound/player';
import { contours, rowName } from '../../state/corpus';
import { colorOfLabel, labels } from '../../state/labels';
import { showDialog } from '../../state/panels';
import { focus, labelColumn } from '../../state/targets';
import { Button } from '../../ui/button';
import { ContourChart } from '../../ui/contour-chart';
import { Dialog } from '../../ui/dialog';
import { SelectField } from '../../ui/fields';
import { counted } from '../../ui/format';
import { Awaited, useOutcome } from '../../ui/status';

export function showTuneDialog(): void {
  const used = [...new Set(labels.value)].filter(Boolean).sort();
  if (focus.value === undefined) throw new InputError('Select the row to hear first.');
  if (used.length === 0) throw new InputError('Label some rows first: a tune is the mean of their contours.');
  showDialog(<TuneDialog row={focus.value} used={used} />);
}

function TuneDialog({ row, used }: { row: number; used: string[] }) {
  const label = useSignal(used.find((other) => other !== labels.value[row]) ?? used[0]);
  const outcome = useOutcome(
    async ({ signal }) => {
      const request = { row, column: labelColumn.value, label: label.value };
      const retuned = await runCorpusJob('word-prosody.renderWithTune', request, { quick: true, signal });
      void playSound(retuned.sound);
      return retuned;
    },
    [label.value],
  );
  return (
    <Dialog title={`Hear ${rowName(row)} with another tune`}>
      <SelectField
        label="Tune"
        bind={label}
        options={used}
        hint={
          outcome.value && `The mean of ${counted(outcome.value.examples, 'contour')}, at this row's level.`
        }
      />
      <Awaited outcome={outcome}>
        {({ sound, semitones }) => (
          <>
            <ContourChart
              label="The contour as spoken, dashed, and the tune"
              curves={[
                {
                  values: raggedRow(contours.value, row),
                  color: colorOfLabel(labels.value[row]),
                  style: 'dashed',
                },
                { values: semitones, color: colorOfLabel(label.value) },
              ]}
            />
            <div class="row">
              <Button icon="play" onClick={() => playRow(row)}>
                As spoken
              </Button>
              <Button icon="play" onClick={() => playSound(sound)}>
                With the tune
              </Button>
            </div>
          </>
        )}
      </Awaited>
    </Dialog>
  );
}
