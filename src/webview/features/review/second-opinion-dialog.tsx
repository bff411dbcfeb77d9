import { useSignal } from '@preact/signals';
import { sampledOpinions } from '../../../corpus/raters/sample-order';
import { freshSeed } from '../../../numeric/random';
import { runCorpusJob } from '../../host/jobs';
import { labelBlind } from '../../state/blind';
import { columnNames, editCells, hasColumn } from '../../state/corpus';
import { inform } from '../../state/notices';
import { labelColumn } from '../../state/targets';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { NumberField, SelectField, TextField } from '../../ui/fields';
import { categoryColumns } from './raters';
import { noteSeen, SampleProgress } from './waiting-samples';

export function SecondOpinionDialog() {
  const annotator = useSignal('');
  const size = useSignal(50);
  const seed = useSignal(freshSeed());
  const balanceBy = useSignal(hasColumn('speaker') ? 'speaker' : 'file');

  async function draw(): Promise<void> {
    const request = {
      column: labelColumn.value,
      annotator: annotator.value,
      size: size.value,
      balanceBy: balanceBy.value,
    };
    const sample = await runCorpusJob('review.sampleCorpus', request, { seed: seed.value });
    noteSeen([sample.column]);
    editCells('Draw a sample', sample.cells);
    const action = { title: 'Label blind now', run: () => labelBlind(sample.column) };
    inform(
      `Drew ${sample.cells.length} rows for ${sample.column}. Save and commit to hand them over.`,
      action,
    );
  }

  const groupings = [...new Set([...(hasColumn('speaker') ? ['speaker'] : []), ...categoryColumns.value])];
  return (
    <Dialog title="Second opinion" action="Draw sample" onSubmit={draw}>
      {sampledOpinions(columnNames.value).map(({ opinion }) => (
        <div class="row" key={opinion}>
          <SampleProgress opinion={opinion} />
          <Button onClick={() => labelBlind(opinion)}>Label blind</Button>
        </div>
      ))}
      <TextField
        label="Annotator"
        bind={annotator}
        required
        hint={`Their labels go in a column of their own, ${labelColumn.value}_${annotator.value.trim() || 'NAME'}.`}
      />
      <div class="row">
        <NumberField label="Rows" bind={size} min={1} step={1} required />
        <SelectField label="Balance by" bind={balanceBy} options={[...groupings, 'file']} />
        <NumberField label="Seed" bind={seed} min={0} step={1} required />
      </div>
    </Dialog>
  );
}
