import { defineOptions, seedOptions } from '../../../base/options';
import { sampleOptions } from '../../../corpus/raters/sample-options';
import { sampledOpinions } from '../../../corpus/raters/sample-order';
import { freshSeed } from '../../../numeric/random';
import { runCorpusJob } from '../../host/jobs';
import { labelBlind } from '../../state/blind';
import { columnNames, editCells, hasColumn } from '../../state/corpus';
import { inform } from '../../state/notices';
import { labelColumn } from '../../state/targets';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { OptionFields } from '../../ui/form';
import { useForm } from '../../ui/use-form';
import { categoryColumns } from './raters';
import { noteSeen, SampleProgress } from './waiting-samples';

const options = defineOptions({
  ...sampleOptions,
  seed: { ...seedOptions.seed, required: true, field: undefined },
});

export function SecondOpinionDialog() {
  const form = useForm('second-opinion', options, {
    seed: freshSeed(),
    ...(!hasColumn('speaker') && { balanceBy: 'file' }),
  });

  async function draw(): Promise<void> {
    const { seed, ...request } = await form.submit({ column: labelColumn.value });
    const sample = await runCorpusJob('review.sampleCorpus', request, { seed });
    noteSeen([sample.column]);
    editCells('Draw a sample', sample.cells);
    const action = { title: 'Label blind now', run: () => labelBlind(sample.column) };
    inform(
      `Drew ${sample.cells.length} rows for ${sample.column}. Save and commit to hand them over.`,
      action,
    );
  }

  const groupings = categoryColumns.value.filter((name) => name !== 'speaker');
  return (
    <Dialog title="Second opinion" action="Draw sample" onSubmit={draw}>
      {sampledOpinions(columnNames.value).map(({ opinion }) => (
        <div class="row" key={opinion}>
          <SampleProgress opinion={opinion} />
          <Button onClick={() => labelBlind(opinion)}>Label blind</Button>
        </div>
      ))}
      <OptionFields
        {...form}
        fields={{
          annotator: {
            hint: `Their labels go in a column of their own, ${labelColumn.value}_${form.given.annotator?.trim() || 'NAME'}.`,
          },
          balanceBy: { offers: [...groupings, 'file'], unset: hasColumn('speaker') ? 'Speaker' : 'Nothing' },
        }}
      />
    </Dialog>
  );
}
