import type { Command } from 'commander';
import { formatReport, type CellValue } from '../../formats/csv/write';
import { formatJson } from '../../formats/json';
import { roundTo } from '../../formats/numbers';
import { addDataOptions, dataInput, warnOfSkipped, type DataOptions } from '../learning';
import { run, writeOutput } from '../run';

interface Options extends DataOptions {
  model: string;
  out?: string;
  unlabelled?: boolean;
  reject?: boolean;
  like?: string;
}

export function define(command: Command): void {
  addDataOptions(command)
    .description('Give each row the label that a trained model hears in it')
    .option('--model <file>', 'a model that "tunemap train" wrote', 'model.json')
    .option('--out <file>', 'the table to write (default: standard output)')
    .option('--unlabelled', "only the rows with no label in the model's column")
    .option('--reject', 'with a gmm: give no label to a voice that was never enrolled')
    .option('--like <label>', 'rank the rows by likeness to this label')
    .action(predict);
}

async function predict(path: string, options: Options): Promise<void> {
  const { model, out, unlabelled, reject, like } = options;
  const input = {
    ...dataInput(path, options),
    model: { path: model },
    unlabelledOnly: unlabelled,
    reject,
    like,
  };
  const { keyColumns, predictions, skipped } = await run('classify.predictRows', input, options.seed);

  const hasLikelihoods = predictions.some(({ likeness }) => likeness !== undefined);
  const columns = [
    ...keyColumns,
    'label',
    'confidence',
    ...(hasLikelihoods ? ['log_likelihood', 'likeness'] : []),
  ];
  const rows = predictions.map(({ key, label, confidence, logLikelihood, likeness }): CellValue[] => [
    ...key,
    label,
    ...[confidence, logLikelihood, likeness].flatMap((value) =>
      value === undefined ? [] : roundTo(value, 3),
    ),
  ]);
  const records = () => rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
  await writeOutput(
    out,
    options.json ? formatJson({ predictions: records(), skipped }) : formatReport(columns, rows),
  );
  warnOfSkipped(skipped);
}
