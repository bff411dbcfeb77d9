import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { storedSpeakers, surveyCorpus } from '../../speech/corpus';
import { writeTables, type PitchTablesOutput } from './pitch-tables';

/** As `writePitchTables`, for the recordings of a corpus. One that speakers share is tracked in the range of all. */
export async function writeCorpusTracks(
  input: { corpus: CorpusSource; outFolder: string },
  context: JobContext,
): Promise<PitchTablesOutput> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const stored = await storedSpeakers(context.files, corpus);
  const speakersIn = new Map<string, Set<string | undefined>>();
  corpus.files.forEach((file, row) =>
    speakersIn.set(file, (speakersIn.get(file) ?? new Set<string | undefined>()).add(stored[row])),
  );
  const speakers = corpus.files.map((file, row) =>
    speakersIn.get(file)?.size === 1 ? stored[row] : undefined,
  );
  const { parts, failures } = await surveyCorpus(corpus, { speakers }, context);
  return writeTables(
    parts.map(({ recording, ...part }) => ({ ...part, file: recording.file })),
    { ...input, reasons: failures.map(({ reason }) => reason) },
    context,
  );
}
