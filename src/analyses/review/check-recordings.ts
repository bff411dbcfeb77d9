import { group, range } from 'd3-array';
import { isInputError, orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Problem } from '../../base/problem';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Corpus } from '../../corpus/table/corpus';
import { withRecording } from '../../formats/audio/read';
import { problemAt } from '../../formats/csv/read';
import { endToleranceSeconds, findTierSource, readTiers } from '../../speech/tiers';

/** Most of a header's time is spent waiting for the disk. */
const filesAtOnce = 16;

/** A recording that is missing or unlike its TextGrid is named once, on its first row. */
export async function recordingProblems(corpus: Corpus, { files, progress }: JobContext): Promise<Problem[]> {
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const problems: Problem[] = [];
  const found: { path: string; rows: number[] }[] = [];
  for (const [file, rows] of group(range(corpus.rowCount), (row) => corpus.files[row])) {
    if (file === '') continue;
    const missing = (message: string) =>
      problems.push(problemAt(corpus.table, rows[0], 'missing-audio', message));
    try {
      // The first message lists every place that was tried, which need not be said again.
      const path = await (problems.length === 0 ? index.require(file) : index.find(file));
      if (path) found.push({ path, rows });
      else missing(`Cannot find the recording of ${file}.`);
    } catch (error) {
      if (!isInputError(error)) throw error;
      missing(error.message);
    }
  }
  for (let first = 0; first < found.length; first += filesAtOnce) {
    progress(first / found.length, 'Looking at the recordings');
    const batch = found.slice(first, first + filesAtOnce);
    for (const own of await Promise.all(batch.map(({ path, rows }) => problemsOf(corpus, index, path, rows))))
      for (const problem of own) problems.push(problem);
  }
  return problems;
}

async function problemsOf(
  corpus: Corpus,
  index: RecordingIndex,
  path: string,
  rows: number[],
): Promise<Problem[]> {
  const { files } = index;
  const file = corpus.file(rows[0]);
  const source = await orReason(() => findTierSource(index, file));
  const hasTiers = 'reason' in source || source.textGrid !== undefined;
  if (!hasTiers && rows.every((row) => !corpus.stretch(row) && corpus.channel(row) === undefined)) return [];
  const sound = await orReason(() =>
    withRecording(files, path, ({ durationSeconds, channelCount }) => ({ durationSeconds, channelCount })),
  );
  // A clone that has not fetched its recordings, as in continuous integration, may still have good labels.
  if ('reason' in sound)
    return [{ ...problemAt(corpus.table, rows[0], 'unreadable-audio', sound.reason), minor: true }];

  const { durationSeconds, channelCount } = sound;
  const problems = rows.flatMap((row) => {
    const { startSeconds = 0, endSeconds = 0 } = corpus.stretch(row) ?? {};
    const channel = corpus.channel(row) ?? 1;
    if (channelCount > 1 && (channel < 1 || channel > channelCount)) {
      const message = `The row is of channel ${channel}, and ${file} has channels 1 to ${channelCount}.`;
      return problemAt(corpus.table, row, 'no-such-channel', message);
    }
    if (
      endSeconds === 0 ||
      (startSeconds < durationSeconds && endSeconds <= durationSeconds + endToleranceSeconds)
    )
      return [];
    const where = startSeconds < durationSeconds ? 'runs' : 'lies';
    const message = `${corpus.describe(row)} ${where} past the end of its recording, which lasts ${durationSeconds.toFixed(2)} s.`;
    return problemAt(corpus.table, row, 'past-the-end', message);
  });
  if (!hasTiers) return problems;
  const tiers = 'reason' in source ? source : await orReason(() => readTiers(files, source));
  return 'reason' in tiers
    ? [problemAt(corpus.table, rows[0], 'textgrid', tiers.reason), ...problems]
    : problems;
}
