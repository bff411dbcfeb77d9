// The speech of a corpus that is only read. Its rows say which recordings there are, and who speaks when.
import { dirname, posix, resolve } from 'node:path';
import { group, groups, range } from 'd3-array';
import { orReason } from '../base/errors';
import type { Files } from '../base/files';
import type { JobContext } from '../base/job';
import { contourCheckColumn } from '../corpus/contours/checksum';
import { splitName } from '../corpus/recordings/names';
import { RecordingIndex } from '../corpus/recordings/recording-index';
import { readCorpusSettings } from '../corpus/settings/settings';
import type { Corpus } from '../corpus/table/corpus';
import { speakerColumnsAmong } from '../corpus/table/speaker-column';
import { applyCorrections, correctionsColumn } from '../signal/pitch/corrections';
import type { PitchTrack } from '../signal/pitch/track';
import type { Voice } from '../signal/pitch/voice';
import { allCorrections, correctedRows, readCorrections, type CorrectedRow } from './corrections';
import { otherCorpora } from './folder';
import { identify, type Recording } from './recording';
import { LinkedRows } from './rows/linked-rows';
import type { Survey } from './tracks';
import { measureVoices, surveyAll } from './voices';

/** One speaker's rows in one recording. */
export interface CorpusPart {
  recording: Recording;
  channel?: number;
  rows: number[];
  survey: Survey;
  voice: Voice;
}

export interface CorpusSpeech {
  parts: CorpusPart[];
  /** For each recording that has no track. */
  failures: { rows: number[]; reason: string }[];
}

/** A recording under the name that a `file` cell gives it. Throws if it has neither sound nor a track. */
export async function findRecording(index: RecordingIndex, file: string): Promise<Recording> {
  const [pitch, pitchTier] = [await index.find(file, 'pitch'), await index.find(file, 'pitchTier')];
  const audio = await ((pitch ?? pitchTier) ? index.find(file) : index.require(file));
  const name = posix.basename(splitName(file).stem);
  const [recording] = await identify(index.files, [{ file, name, audio, pitch, pitchTier }]);
  return recording;
}

/** Of each row. An empty cell is one unnamed speaker if Tunemap made the corpus, and says nothing otherwise. */
export async function storedSpeakers(files: Files, corpus: Corpus): Promise<(string | undefined)[]> {
  const { table, path } = corpus;
  const isOurs = table.find(contourCheckColumn) >= 0 || !!(await readCorpusSettings(files, path)).extract;
  const [column] = speakerColumnsAmong(table.columns);
  return table.column(table.columns.indexOf(column)).map((cell) => cell.trim() || (isOurs ? '' : undefined));
}

/**
 * The first pass over a corpus's recordings. A row with no speaker has its recording's own. Given `row`, it is
 * only over the recordings of that row's speaker, and gives only that speaker's parts.
 */
export async function surveyCorpus(
  corpus: Corpus,
  { speakers, row }: { speakers: readonly (string | undefined)[]; row?: number },
  context: JobContext,
): Promise<CorpusSpeech> {
  const sourceOf = (at: number): string => `${corpus.files[at]}\0${corpus.channel(at) ?? ''}`;
  const speakerOf = (at: number): string => speakers[at] ?? sourceOf(at);
  const isWanted = (at: number): boolean => row === undefined || speakerOf(at) === speakerOf(row);
  const index = await RecordingIndex.ofCorpus(context.files, corpus.path);
  const failures: CorpusSpeech['failures'] = [];
  const sources: Omit<CorpusPart, 'survey' | 'voice'>[] = [];
  for (const rows of group(range(corpus.rowCount), sourceOf).values()) {
    if (!rows.some(isWanted)) continue;
    const recording = await orReason(() => findRecording(index, corpus.files[rows[0]]));
    if ('reason' in recording) failures.push({ rows, ...recording });
    else sources.push({ recording, rows, channel: corpus.channel(rows[0]) });
  }

  const surveys = await surveyAll(
    sources.map(({ recording, channel }) => ({ ...recording, channel })),
    context,
  );
  const shares = sources.flatMap((source, at) => {
    const surveyed = surveys[at];
    if ('reason' in surveyed) {
      failures.push({ rows: source.rows, ...surveyed });
      return [];
    }
    return groups(source.rows, speakerOf).map(([speaker, rows]) => {
      return { ...source, rows, speaker, surveyed, turns: rows.flatMap((own) => corpus.stretch(own) ?? []) };
    });
  });
  const voices = await measureVoices(shares, context.pool);
  const parts = shares.flatMap(({ recording, channel, rows, speaker, surveyed }) => {
    const voice = voices.get(speaker);
    return voice && isWanted(rows[0]) ? { recording, channel, rows, survey: surveyed.survey, voice } : [];
  });
  return { parts, failures };
}

/** The corrections of a corpus's recordings, from the corpus itself and from the others of its folder. */
export class CorpusCorrections {
  private constructor(
    private readonly files: Files,
    private readonly corpora: LinkedRows[],
  ) {}

  /** With `own`, the corpus's own count too. */
  static async read(
    files: Files,
    path: string,
    recordings: readonly Recording[],
    own?: Corpus,
  ): Promise<CorpusCorrections> {
    const { audio = '.' } = await readCorpusSettings(files, path);
    const others = await otherCorpora(files, resolve(dirname(path), audio), path);
    const corrected = [...others, ...(own ? [own] : [])].filter((corpus) =>
      corpus.texts(correctionsColumn).some(Boolean),
    );
    const distinct = [...new Map(recordings.map((recording) => [recording.file, recording])).values()];
    return new CorpusCorrections(
      files,
      corrected.map((corpus) => new LinkedRows(corpus, distinct)),
    );
  }

  rowsOf(recording: Recording, channel?: number): CorrectedRow[] {
    return correctedRows(this.corpora, recording).filter(
      ({ rows, row }) => rows.corpus.channel(row) === channel,
    );
  }

  async listFor(track: PitchTrack, recording: Recording, channel?: number) {
    return allCorrections(await readCorrections(this.files, track, this.rowsOf(recording, channel)));
  }

  async applyTo(track: PitchTrack, recording: Recording, channel?: number): Promise<PitchTrack> {
    return applyCorrections(track, await this.listFor(track, recording, channel));
  }
}
