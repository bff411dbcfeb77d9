import { join } from 'node:path';
import { group, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Settled } from '../../base/options';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { labelOf } from '../../corpus/labels/labels';
import { splitName } from '../../corpus/recordings/names';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Stretch } from '../../formats/audio/sound';
import { formatAudacityLabels } from '../../formats/audacity';
import type { Interval } from '../../formats/praat/textgrid';
import { createIntervalTier, formatTextGrid } from '../../formats/praat/write-textgrid';
import { roundTo } from '../../formats/numbers';
import { triageRecordings } from './recording';
import type { tracksOptions } from './options';

export type TracksInput = Settled<typeof tracksOptions> & { corpus: CorpusSource };

/** Writes a file of label tracks for each recording into the folder `out`, and gives their paths. */
export async function exportTracks(
  { corpus: source, out, format }: TracksInput,
  context: JobContext,
): Promise<string[]> {
  const corpus = await loadCorpus(context.files, source);
  const index = await RecordingIndex.ofCorpus(context.files, corpus.path);
  const recordings = [...group(range(corpus.rowCount), (row) => corpus.files[row])];
  const paths = await Promise.all(recordings.map(([file]) => index.require(file)));
  const targets = targetsOf(
    recordings.map(([file]) => file),
    out,
    format === 'textgrid' ? '.triage.TextGrid' : '.triage.txt',
  );
  // Activity is the same whatever scores the speech, so a model that is gone or slow is not needed.
  const contents = await triageRecordings(
    paths.map((path) => ({ path })),
    {},
    context,
    ({ durationSeconds, activity, problems }, at) => {
      if (durationSeconds === 0 && problems.length > 0) throw new InputError(problems[0]);
      const domain = { startSeconds: 0, endSeconds: durationSeconds };
      const heard = activity.map(({ kind, startSeconds, endSeconds }) => ({
        startSeconds: roundTo(startSeconds, 2),
        endSeconds: Math.min(durationSeconds, roundTo(endSeconds, 2)),
        label: kind,
      }));
      const tracks = {
        activity: heard.filter(({ label }) => label !== 'silence'),
        ...rowTracks(corpus, recordings[at][1], domain),
      };
      if (format === 'textgrid') {
        return formatTextGrid({
          ...domain,
          tiers: Object.entries(tracks).map(([name, intervals]) =>
            createIntervalTier(name, domain, intervals),
          ),
        });
      }
      const named = Object.entries(tracks).flatMap(([name, intervals]) =>
        intervals.map((interval) =>
          name === 'activity' ? interval : { ...interval, label: `${name} ${interval.label}` },
        ),
      );
      return formatAudacityLabels(named.sort((a, b) => a.startSeconds - b.startSeconds));
    },
  );
  await context.outputs.write(targets.map((path, at) => ({ path, content: contents[at] })));
  return targets;
}

/** Subfolders are kept, but no cell can lead out of the folder, and no two recordings share a file. */
function targetsOf(files: readonly string[], folder: string, ending: string): string[] {
  const taken = new Set<string>();
  return files.map((file) => {
    const stem = splitName(file)
      .stem.split(/[\\/:]/)
      .filter((part) => !/^\.*$/.test(part))
      .join('/');
    let name = stem;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
    taken.add(name.toLowerCase());
    return join(folder, name + ending);
  });
}

function rowTracks(corpus: Corpus, rows: readonly number[], domain: Stretch): Record<string, Interval[]> {
  const { table } = corpus;
  const cell = (row: number, column: string): string => table.cell(row, table.find(column)).trim();
  const track = (
    labelOfRow: (row: number) => string,
    stretchOf = (row: number) => corpus.stretch(row) ?? domain,
  ): Interval[] =>
    rows
      .map((row) => ({ ...stretchOf(row), label: labelOfRow(row) }))
      .filter(({ label, startSeconds, endSeconds }) => label !== '' && endSeconds > startSeconds);
  const peakOfRow = (row: number): Stretch => ({
    startSeconds: table.number(row, table.find('peak_start')),
    endSeconds: table.number(row, table.find('peak_end')),
  });
  return {
    arousal: track((row) => (cell(row, 'noisy') === 'yes' ? 'noisy' : cell(row, 'arousal'))),
    peak: track((row) => cell(row, 'arousal'), peakOfRow),
    label: track((row) => labelOf(cell(row, 'label'))),
  };
}
