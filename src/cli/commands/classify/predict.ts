import type { Command } from 'commander';
import { predictOptions } from '../../../analyses/classify/options';
import { printable } from '../../../base/display-text';
import { defineOptions, seedOptions, type Settled } from '../../../base/options';
import { formatReport, type CellValue } from '../../../formats/csv/write';
import { formatJson } from '../../../formats/json';
import { roundTo } from '../../../formats/numbers';
import { jsonOptions, tableOptions, withFlags } from '../../flags';
import { dataHelp, warnOfSkipped } from './report';
import { run, writeOutput } from '../../run';

const options = defineOptions({
  model: { kind: 'path', path: 'file', title: 'A model that "tunemap train" wrote', default: 'model.json' },
  ...predictOptions,
  ...tableOptions,
  ...jsonOptions,
  ...seedOptions,
});

export function define(command: Command): void {
  command
    .description('Give each row the label that a trained model hears in it')
    .argument('<data>', dataHelp);
  withFlags(command, options, predict);
}

async function predict(
  path: string,
  { model, out, json, seed, ...settings }: Settled<typeof options>,
): Promise<void> {
  const input = { corpus: { path }, model: { path: model }, ...settings };
  const { keyColumns, predictions, skipped, notes } = await run('classify.predictRows', input, seed);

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
    json ? formatJson({ predictions: records(), skipped }) : formatReport(columns, rows),
  );
  warnOfSkipped(skipped);
  for (const note of notes) console.error(printable(note));
}
