import { InvalidArgumentError, type Command } from 'commander';
import { tracksOptions, triageOptions } from '../../../analyses/triage/options';
import type { TriageInput, TriageReport } from '../../../analyses/triage/triage';
import { formatClock } from '../../../formats/clock';
import { counted, printable } from '../../../base/display-text';
import { alignColumns } from '../../evaluation-report';
import { jsonOptions, withFlags } from '../../flags';
import { printJson, run } from '../../run';
import { defineTriageLoop } from './loop';

export function define(command: Command): void {
  command.description('Find the speech in long recordings, and rank it by how excited it is');
  const onFolder = command
    .command('run', { isDefault: true })
    .description('Make a corpus of speech segments from a folder. "run" may be left out')
    .argument('<folder>', 'recordings, at any depth');
  withFlags(onFolder, { ...triageOptions, ...jsonOptions }, async (folder, { json, ...input }) => {
    const { shard } = onFolder.opts<Pick<TriageInput, 'shard'>>();
    const report = await run('triage.triageFolder', { folder, shard, ...input });
    if (json) printJson(report);
    else console.log(formatReport(report, input));
  });
  onFolder.option(
    '--shard <I/N>',
    'Every Nth recording from the Ith. I may count from 0 or from 1.',
    parseShard,
  );
  defineTriageLoop(command);

  withFlags(
    command
      .command('tracks')
      .description('Write label tracks of speech, music, noise, arousal and labels for each recording')
      .argument('<data>', 'the corpus'),
    tracksOptions,
    async (path, input) =>
      console.log((await run('triage.exportTracks', { corpus: { path }, ...input })).join('\n')),
  );
  command.addHelpText(
    'after',
    '\nFor example:\n  tunemap triage recordings --out segments.csv [--model FILE] [--shard I/N]',
  );
}

function parseShard(text: string): TriageInput['shard'] {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (!(count > 0 && index <= count))
    throw new InvalidArgumentError('Give it as I/N, such as 3/8, with I no greater than N.');
  return { index, count };
}

function formatReport(report: TriageReport, { out, model }: Pick<TriageInput, 'out' | 'model'>): string {
  const { recordingCount, segmentCount, noisyCount, seconds, top, skipped, notes } = report;
  const times = Object.entries(seconds).map(([kind, total]) => `${kind} ${formatClock(total)}`);
  const highest = top.map(({ file, peakSeconds, arousal }) => [
    printable(file),
    formatClock(peakSeconds),
    arousal.toFixed(2),
  ]);
  return [
    ...skipped.map(({ file, reason }) => printable(`Skipped in ${file}: ${reason}`)),
    ...notes.map(printable),
    `${out}: ${counted(segmentCount, 'segment')} from ${counted(recordingCount, 'recording')}, ${noisyCount} too noisy to score.`,
    `Found ${times.join(', ')}.`,
    model
      ? `Arousal is scored by ${model}.`
      : "Arousal is scored by a rule, against each recording's own baseline. It is a ranking, not a probability.",
    ...(top.length > 0 ? ['', alignColumns([['Most excited', 'at', 'arousal'], ...highest])] : []),
  ].join('\n');
}
