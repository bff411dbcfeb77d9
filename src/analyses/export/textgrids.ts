import { max } from 'd3-array';
import { InputError, isInputError } from '../../base/errors';
import type { Output } from '../../base/outputs';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { withRecording } from '../../formats/audio/read';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import type { TextGrid } from '../../formats/praat/textgrid';
import { addTier, createIntervalTier, formatTextGrid } from '../../formats/praat/write-textgrid';
import { findTierSource, lagOf, shifted } from '../../speech/tiers';
import { pathsIn, rowsByRecording, type RecordingRows } from './recordings';
import type { Subject } from './subject';

const toleratedOverlapSeconds = 0.001;

/** A recording that has no TextGrid gets one with the label tier alone. One that fails is noted and skipped. */
export async function exportTextGrids(subject: Subject): Promise<Output[]> {
  const { corpus, files, request, sources, note } = subject;
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const recordings = rowsByRecording(corpus, corpus.files.keys());
  const paths = pathsIn(request.out, recordings, 'TextGrid');
  const outputs: Output[] = [];
  const failures: string[] = [];
  for (const [at, recording] of recordings.entries()) {
    try {
      const source = await findTierSource(index, recording.file);
      const original = source.textGrid;
      if (original) sources.push(original);
      const grid = original
        ? await readTextGrid(files, original)
        : await emptyGrid(subject, index, recording);
      const isTimed = recording.rows.some((row) => corpus.stretch(row));
      const lagSeconds = isTimed ? await lagOf(files, source, grid) : 0;
      outputs.push({
        path: paths[at],
        content: formatTextGrid(withLabels(subject, grid, recording, lagSeconds)),
      });
    } catch (error) {
      if (!isInputError(error)) throw error;
      failures.push(`${recording.file} is left out. ${error.message}`);
    }
  }
  if (outputs.length === 0) throw new InputError(failures[0] ?? `${corpus.path} has no rows.`);
  failures.forEach((failure) => note(failure));
  return outputs;
}

async function emptyGrid(
  { corpus, files }: Subject,
  index: RecordingIndex,
  { file, rows }: RecordingRows,
): Promise<TextGrid> {
  const audio = await index.find(file);
  const endSeconds = audio
    ? await withRecording(files, audio, ({ durationSeconds }) => Promise.resolve(durationSeconds))
    : max(rows, (row) => corpus.stretch(row)?.endSeconds);
  if (!endSeconds) throw new InputError('It has no TextGrid, and no sound to take a length from.');
  return { startSeconds: 0, endSeconds, tiers: [] };
}

function withLabels(
  { corpus, labels, column, note }: Subject,
  grid: TextGrid,
  { file, rows }: RecordingRows,
  lagSeconds: number,
): TextGrid {
  const intervals = rows
    .filter((row) => labels[row] !== '')
    .map((row) => {
      const stretch = corpus.stretch(row);
      const { startSeconds, endSeconds } = stretch ? shifted(stretch, lagSeconds) : grid;
      return { startSeconds, endSeconds, label: labels[row] };
    })
    .sort((a, b) => a.startSeconds - b.startSeconds);

  // A tier cannot hold overlapping intervals, so those go on further tiers.
  const layers: (typeof intervals)[] = [[]];
  for (const interval of intervals) {
    const free = layers.find(
      (layer) => (layer.at(-1)?.endSeconds ?? -Infinity) <= interval.startSeconds + toleratedOverlapSeconds,
    );
    if (free) free.push(interval);
    else layers.push([interval]);
  }
  if (layers.length > 1) note(`Rows of ${file} overlap, so its labels are on ${layers.length} tiers.`);
  return layers.reduce((result, layer) => addTier(result, createIntervalTier(column, grid, layer)), grid);
}
