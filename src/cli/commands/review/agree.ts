import type { Command } from 'commander';
import type { RaterSource } from '../../../analyses/review/raters';
import { InputError } from '../../../base/errors';
import type { Agreement, PairAgreement } from '../../../corpus/compare/agreement';
import { defaultLabelColumn } from '../../../corpus/labels/labels';
import { raterColumns } from '../../../corpus/raters/sample-order';
import { loadCorpus } from '../../../corpus/table/corpus';
import { counted, percent, printable, shownFigure, shownKappa } from '../../../base/display-text';
import { readRevision } from '../../../runtime/git';
import { editInPlace } from '../../edit-in-place';
import { alignColumns } from '../../evaluation-report';
import { files, printJson, run } from '../../run';

const widestMatrix = 30;

interface Options {
  columns?: string;
  with?: string[];
  rev?: string[];
  majority?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description('Measure how far columns, files or revisions agree')
    .argument('<data>', 'the corpus CSV')
    .option(
      '--columns <A,B,…>',
      `the raters' columns (default: ${defaultLabelColumn}, and each opinion on it that has a sample)`,
    )
    .option('--with <files...>', 'further raters: the first column, in these files')
    .option('--rev <revisions...>', 'further raters: the first column, in these revisions')
    .option('--majority <column>', 'write the majority vote into the empty cells of this column')
    .option('--json', 'print JSON')
    .action(async (path: string, options: Options) => {
      const input = { corpus: { path }, raters: await ratersOf(path, options) };
      const { agreement, similarLabels } = await run('review.compareRaters', input);
      if (options.majority !== undefined) await writeMajority(path, input.raters, options.majority);
      if (options.json) printJson(asJson(agreement));
      else console.log(asText(agreement));
      for (const labels of similarLabels) {
        const quoted = labels.map((label) => JSON.stringify(label)).join(' and ');
        console.error(
          `${quoted} count as different labels, and differ only in case, spaces or Unicode form.`,
        );
      }
    });
}

async function writeMajority(path: string, raters: RaterSource[], into: string): Promise<void> {
  const { cells, undecided, waiting } = await editInPlace(path, async (_, corpus) => ({
    ...(await run('review.voteByMajority', { corpus, raters, into })),
    addColumns: [into],
  }));
  console.error(
    `Wrote ${counted(cells.length, 'label')} to ${into}, and left ${counted(undecided.length, 'tie')} empty.`,
  );
  if (waiting.length > 0)
    console.error(`Left ${counted(waiting.length, 'row')} open that a rater has yet to label.`);
}

async function ratersOf(path: string, options: Options): Promise<RaterSource[]> {
  const columns =
    options.columns === undefined
      ? await usualColumns(path, options)
      : options.columns.split(',').map((name) => name.trim());
  if (columns.length < 2 && !options.with && !options.rev)
    throw new InputError('Name a second rater, with --columns A,B or --with FILE or --rev REVISION.');
  const revisions = await Promise.all((options.rev ?? []).map((revision) => readRevision(path, revision)));
  const others = [...(options.with ?? []).map((file) => ({ path: file })), ...revisions];
  return [
    ...columns.map((column) => ({ name: column, column })),
    ...others.map((other) => ({ name: other.path, column: columns[0], other })),
  ];
}

async function usualColumns(path: string, options: Options): Promise<string[]> {
  if (options.with || options.rev) return [defaultLabelColumn];
  return raterColumns((await loadCorpus(files, { path })).table.columns, defaultLabelColumn);
}

function asJson(agreement: Agreement): object {
  const pairs = agreement.pairs.map((pair) => ({
    ...pair,
    confusion: pair.confusion.map(({ first, second, rows }) => ({ first, second, count: rows.length })),
  }));
  return { ...agreement, pairs };
}

function asText(agreement: Agreement): string {
  const { raters, n, observed, alpha, labels, pairs } = agreement;
  const summary = [
    `Rows with two labels or more: ${n}`,
    `Raw agreement: ${observed === null ? 'undefined' : percent(observed)}`,
    `Cohen's kappa: ${printable(shownKappa(agreement))}`,
    `Krippendorff's alpha: ${shownFigure(alpha)}`,
  ];
  const byLabel = [
    ['Label', ...raters.map(printable), 'Agreement', 'Alpha'],
    ...labels.map((one) => [
      printable(one.label),
      ...one.counts,
      percent(one.observed),
      shownFigure(one.alpha),
    ]),
  ];
  const names = labels.map(({ label }) => label);
  const byPair = pairs.map((pair) => {
    const title = `${pair.raters[0]} (down) and ${pair.raters[1]} (across): ${counted(pair.n, 'row')}, kappa ${shownKappa(pair)}`;
    return (
      printable(title) + (pair.n === 0 || names.length > widestMatrix ? '' : `\n${matrixOf(pair, names)}`)
    );
  });
  return [summary.join('\n'), ...(n > 0 ? [alignColumns(byLabel), ...byPair] : [])].join('\n\n');
}

function matrixOf({ confusion }: PairAgreement, labels: string[]): string {
  const count = (first: string, second: string): number =>
    confusion.find((cell) => cell.first === first && cell.second === second)?.rows.length ?? 0;
  return alignColumns([
    ['', ...labels.map((_, index) => `(${index + 1})`)],
    ...labels.map((first, index) => [
      `(${index + 1}) ${printable(first)}`,
      ...labels.map((second) => count(first, second)),
    ]),
  ]);
}
