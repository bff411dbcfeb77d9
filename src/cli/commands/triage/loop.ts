// The subcommands of `triage` that improve its scores: choose, train, score and similar.
import type { Command } from 'commander';
import { describeTraining } from '../../../analyses/triage/describe-training';
import {
  arousalOptions,
  chooseOptions,
  scoreOptions,
  similarOptions,
} from '../../../analyses/triage/options';
import { defineOptions, seedOptions } from '../../../base/options';
import { loadCorpus } from '../../../corpus/table/corpus';
import { RowFinder } from '../../../corpus/keys/find-row';
import { saveLabelChanges } from '../../../corpus/labels/label-set';
import { formatTable } from '../../../formats/csv/write';
import { roundTo } from '../../../formats/numbers';
import { counted } from '../../../base/display-text';
import { editInPlace } from '../../edit-in-place';
import { jsonOptions, tableOptions, withFlags } from '../../flags';
import { oneRow, rowNameHelp } from '../../one-row';
import { files, printJson, run, writeOutput } from '../../run';

const likenessOptions = defineOptions({
  to: { kind: 'text', title: 'Segment', description: rowNameHelp, valueName: 'row', required: true },
  ...similarOptions,
  ...tableOptions,
});

export function defineTriageLoop(triage: Command): void {
  const onCorpus = (name: string, description: string): Command =>
    triage.command(name).description(description).argument('<data>', 'the corpus');

  withFlags(
    onCorpus(
      'choose',
      'Draw the segments whose labels would tell most, as a second-opinion sample for each annotator',
    ),
    { ...chooseOptions, ...seedOptions },
    async (path, { seed, ...input }) => {
      const { rows, columns, labels } = await editInPlace(path, (_, corpus) =>
        run('triage.chooseSegments', { corpus, ...input }, seed),
      );
      if (labels.length > 0)
        await saveLabelChanges(
          files,
          path,
          labels.map((to) => ({ to })),
        );
      console.log(`Chose ${counted(rows.length, 'segment')}, to be labelled in ${columns.join(', ')}.`);
    },
  );

  withFlags(
    onCorpus('train', 'Train a model of arousal from labels, ratings or comparisons'),
    { ...arousalOptions, ...jsonOptions, ...seedOptions },
    async (path, { json, seed, ...input }) => {
      const report = await run('triage.trainArousal', { corpus: { path }, ...input }, seed);
      if (json) printJson(report);
      else console.log(describeTraining(report).join('\n'));
    },
  );

  withFlags(
    onCorpus('score', 'Score the rows of a corpus with a model, in place'),
    scoreOptions,
    async (path, input) => {
      const { cells } = await editInPlace(path, async (_, corpus) => ({
        cells: await run('triage.scoreCorpus', { corpus, ...input }),
      }));
      console.log(`Scored ${counted(new Set(cells.map(({ row }) => row)).size, 'row')} of ${path}.`);
    },
  );

  withFlags(
    onCorpus('similar', 'List the segments that are most like one in manner'),
    likenessOptions,
    async (path, { to, count, out }) => {
      const corpus = await loadCorpus(files, { path });
      const row = oneRow(corpus, to, new RowFinder(corpus).named(to));
      const similar = await run('triage.findSimilar', { corpus: { path }, row, count });
      const rows = similar.map((found) => [...corpus.keyCells(found.row), roundTo(found.likeness, 3)]);
      await writeOutput(out, formatTable([...corpus.keyColumns, 'likeness'], rows));
    },
  );
}
