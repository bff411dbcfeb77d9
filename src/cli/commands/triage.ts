import { InvalidArgumentError, Option, type Command } from 'commander';
import type { TriageInput, TriageReport } from '../../analyses/triage/triage';
import { formatClock } from '../../formats/clock';
import { counted, printable } from '../../base/display-text';
import { alignColumns } from '../evaluation-report';
import { addModelOptions } from '../model-options';
import { printJson, run } from '../run';
import { defineTriageLoop } from '../triage-loop';

export function define(command: Command): void {
  command.description('Find the speech in long recordings, and rank it by how excited it is');
  addModelOptions(
    command
      .command('run', { isDefault: true })
      .description('Make a corpus of speech segments from a folder. "run" may be left out')
      .argument('<folder>', 'recordings, at any depth')
      .requiredOption('--out <data>', 'the corpus; if it exists, its scores are renewed and all else is kept')
      .option('--model <file>', 'a trained model of arousal (default: a rule on pitch, level and tilt)')
      .option('--speaker <regex>', 'its first group, found in the file name, is the speaker')
      .option('--shard <I/N>', 'every Nth recording from the Ith; I may count from 0 or from 1', parseShard)
      .option('--json', 'print the report as JSON'),
  ).action(async (folder: string, { json, ...options }: Omit<TriageInput, 'folder'> & { json?: boolean }) => {
    const report = await run('triage.triageFolder', { folder, ...options });
    if (json) printJson(report);
    else console.log(formatReport(report, options));
  });
  defineTriageLoop(command);

  command
    .command('tracks')
    .description('Write label tracks of speech, music, noise, arousal and labels for each recording')
    .argument('<data>', 'the corpus')
    .requiredOption('--out <folder>', 'the folder to write into')
    .addOption(
      new Option('--as <format>', 'for Praat or for Audacity')
        .choices(['textgrid', 'audacity'])
        .default('textgrid'),
    )
    .action(async (path: string, { out, as: format }: { out: string; as: 'textgrid' | 'audacity' }) => {
      console.log((await run('triage.exportTracks', { corpus: { path }, out, format })).join('\n'));
    });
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
  const { recordingCount, segmentCount, noisyCount, seconds, top, skipped } = report;
  const times = Object.entries(seconds).map(([kind, total]) => `${kind} ${formatClock(total)}`);
  const highest = top.map(({ file, peakSeconds, arousal }) => [
    printable(file),
    formatClock(peakSeconds),
    arousal.toFixed(2),
  ]);
  return [
    ...skipped.map(({ file, reason }) => printable(`Skipped in ${file}: ${reason}`)),
    `${out}: ${counted(segmentCount, 'segment')} from ${counted(recordingCount, 'recording')}, ${noisyCount} too noisy to score.`,
    `Found ${times.join(', ')}.`,
    model
      ? `Arousal is scored by ${model}.`
      : "Arousal is scored by a rule, against each recording's own baseline. It is a ranking, not a probability.",
    ...(top.length > 0 ? ['', alignColumns([['Most excited', 'at', 'arousal'], ...highest])] : []),
  ].join('\n');
}
