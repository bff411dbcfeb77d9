import { group } from 'd3-array';
import type { JobContext } from '../../base/job';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { orReason, type PitchSource, type Untracked } from '../../signal/pitch/recordings';
import { writeTables, type PitchTablesOutput } from './pitch-tables';

export interface RowsSource extends PitchSource {
  file: string;
  rows: number[];
}

/** An empty `speaker` cell is one unnamed speaker if Tunemap made the corpus, and says nothing otherwise. */
export function speakerKey(cell: string, isExtracted: boolean): string | undefined {
  return cell.trim() !== '' || isExtracted ? `:${cell.trim()}` : undefined;
}

export function findSource(index: RecordingIndex, file: string): Promise<PitchSource | Untracked> {
  return orReason(async () => {
    const [pitch, pitchTier] = [await index.find(file, 'pitch'), await index.find(file, 'pitchTier')];
    return { pitch, pitchTier, audio: await ((pitch ?? pitchTier) ? index.find(file) : index.require(file)) };
  });
}

/** One source for each recording that is found. It counts as its first row's speaker's. */
export async function corpusSources(corpus: Corpus, { files }: JobContext) {
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const isExtracted = (await readCorpusSettings(files, corpus.path)).extract !== undefined;
  const speakers = corpus.texts('speaker');
  const sources: RowsSource[] = [];
  const reasons: string[] = [];
  for (const [file, rows] of group(corpus.files.keys(), (row) => corpus.files[row])) {
    const source = await findSource(index, file);
    if ('reason' in source) reasons.push(source.reason);
    else sources.push({ ...source, file, rows, speaker: speakerKey(speakers[rows[0]], isExtracted) });
  }
  return { sources, reasons, isExtracted };
}

/** As `writePitchTables`, for the recordings of a corpus. */
export async function writeCorpusTracks(
  input: { corpus: CorpusSource; outFolder: string },
  context: JobContext,
): Promise<PitchTablesOutput> {
  const { sources, reasons } = await corpusSources(await loadCorpus(context.files, input.corpus), context);
  const output = await writeTables(sources, input, context);
  return { ...output, reasons: [...reasons, ...output.reasons] };
}
