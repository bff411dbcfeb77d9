import { InputError, isInputError, type Failure } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import type { Pool } from '../../base/pool';
import { chooseNuclei } from '../../corpus/alignment/spans';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { defaultExtraction, type ExtractionSettings } from '../../corpus/settings/extraction';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { withRecording } from '../../formats/audio/read';
import type { Stretch } from '../../formats/audio/sound';
import type { Tier } from '../../formats/praat/textgrid';
import type { Correction } from '../../signal/pitch/corrections';
import { frameTime, sliceTrack, type PitchTrack } from '../../signal/pitch/track';
import type { Voice } from '../../signal/pitch/voice';
import { CorpusCorrections, storedSpeakers, surveyCorpus, type CorpusPart } from '../../speech/corpus';
import type { Recording } from '../../speech/recording';
import { LinkedRows } from '../../speech/rows/linked-rows';
import { readTiers } from '../../speech/tiers';
import { trackWithin } from '../../speech/tracks';

/** A recording of a corpus after the first pass, so that any of its rows can be shown quickly. */
export interface SurveyedRecording extends Recording, Omit<CorpusPart, 'recording' | 'rows'> {
  corpusPath: string;
  /** Whether another corpus holds corrections for it. */
  isCorrectedElsewhere: boolean;
  /** Only if Tunemap extracted the corpus. */
  settings?: ExtractionSettings;
}

export interface Inspection {
  recording: SurveyedRecording;
  /** As tracked, without corrections. */
  track: PitchTrack;
  /** The same, well beyond the row, since a correction also reaches its neighbours. */
  surroundings: PitchTrack;
  /** Those that other corpora hold for this recording. */
  otherCorrections?: Correction[];
  voice: Voice;
  /** The row's own, if it is not a whole recording. */
  stretch?: Stretch;
  /** What is shown: the row and a little on each side. */
  extent: Stretch;
  tiers: Tier[];
  nuclei?: Stretch[];
  /** Why there are no tiers or nuclei, though there is a TextGrid. */
  textGridProblem?: string;
}

const contextSeconds = 0.2;
const surroundingSeconds = 3;

/** The recordings of a row's speaker, each under the first of that speaker's rows in it. */
export async function surveySpeaker(
  input: { corpus: CorpusSource; row: number },
  context: JobContext,
): Promise<Map<number, SurveyedRecording | Failure>> {
  const { files } = context;
  const corpus = await loadCorpus(files, input.corpus);
  const { path: corpusPath } = corpus;
  const speakers = await storedSpeakers(files, corpus);
  const { parts, failures } = await surveyCorpus(corpus, { speakers, row: input.row }, context);
  const recordings = parts.map(({ recording }) => recording);
  const linked = new LinkedRows(corpus, recordings);
  const elsewhere = await CorpusCorrections.read(files, corpusPath, recordings);
  const settings = (await readCorpusSettings(files, corpusPath)).extract;

  const results = new Map<number, SurveyedRecording | Failure>(
    failures.map(({ rows, reason }) => [rows[0], { reason }]),
  );
  for (const { rows, recording, ...part } of parts) {
    const isCorrectedElsewhere = elsewhere.rowsOf(recording, part.channel).length > 0;
    const reason = `${recording.file} has been replaced by another take since this row was made. Create the corpus again from its folder, which keeps the labels and sets the old pitch corrections aside.`;
    const isReplaced = rows.every((row) => linked.linkOf(row) === 'replaced');
    results.set(
      rows[0],
      isReplaced ? { reason } : { ...recording, ...part, corpusPath, settings, isCorrectedElsewhere },
    );
  }
  return results;
}

export async function inspectRow(
  { recording, stretch }: { recording: SurveyedRecording; stretch?: Stretch },
  context: JobContext,
): Promise<Inspection> {
  const { audio, survey, voice, channel, corpusPath } = recording;
  const wanted = {
    startSeconds: (stretch?.startSeconds ?? -Infinity) - contextSeconds,
    endSeconds: (stretch?.endSeconds ?? Infinity) + contextSeconds,
  };
  // The second pass takes less time than starting a worker would.
  const thisThread: Pool = { size: 1, run: async (task, input) => task.run(input, context) };
  const around = {
    startSeconds: wanted.startSeconds - surroundingSeconds,
    endSeconds: wanted.endSeconds + surroundingSeconds,
  };
  const surroundings = sliceTrack(await trackWithin(survey, voice, thisThread, around), around);
  const track = sliceTrack(surroundings, wanted);
  const lastSeconds = audio
    ? await withRecording(context.files, audio, ({ durationSeconds }) => durationSeconds)
    : frameTime(track, track.f0Hz.length);
  const extent = {
    startSeconds: Math.max(wanted.startSeconds, Math.min(0, track.startSeconds)),
    endSeconds: Math.min(wanted.endSeconds, lastSeconds),
  };
  if (extent.endSeconds <= extent.startSeconds)
    throw new InputError(`${recording.file} holds nothing at this row's times.`);
  const elsewhere = recording.isCorrectedElsewhere
    ? await CorpusCorrections.read(context.files, corpusPath, [recording])
    : undefined;
  return {
    recording,
    track,
    surroundings,
    otherCorrections: await elsewhere?.listFor(surroundings, recording, channel),
    voice,
    stretch,
    extent,
    ...(await readAlignment(context.files, recording, extent)),
  };
}

async function readAlignment(
  files: Files,
  recording: SurveyedRecording,
  extent: Stretch,
): Promise<Pick<Inspection, 'tiers' | 'nuclei' | 'textGridProblem'>> {
  const isShown = (span: Stretch): boolean =>
    span.endSeconds >= extent.startSeconds && span.startSeconds <= extent.endSeconds;
  const { corpusPath, file, settings } = recording;
  let tiers: Tier[] = [];
  try {
    const path = await (await RecordingIndex.ofCorpus(files, corpusPath)).find(file, 'textGrid');
    if (!path) return { tiers };
    const grid = await readTiers(files, { ...recording, textGrid: path });
    tiers = grid.tiers.map((tier) =>
      tier.kind === 'intervals'
        ? { ...tier, intervals: tier.intervals.filter(isShown) }
        : {
            ...tier,
            points: tier.points.filter(({ seconds }) =>
              isShown({ startSeconds: seconds, endSeconds: seconds }),
            ),
          },
    );
    if (settings?.sample === 'whole') return { tiers };
    return { tiers, nuclei: chooseNuclei(grid, settings ?? defaultExtraction) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    // Another program's corpus need not have been sampled in nuclei at all.
    return { tiers, textGridProblem: settings || tiers.length === 0 ? error.message : undefined };
  }
}
