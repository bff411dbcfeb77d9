import { InputError, isInputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import type { Pool } from '../../base/pool';
import { chooseNuclei } from '../../corpus/alignment/spans';
import type { CorpusSource } from '../../corpus/table/corpus';
import { defaultExtraction, type ExtractionSettings } from '../../corpus/settings/extraction';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { withRecording } from '../../formats/audio/read';
import type { Stretch } from '../../formats/audio/sound';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import type { Tier } from '../../formats/praat/textgrid';
import {
  surveyRecordings,
  trackSurveyed,
  type Surveyed,
  type Untracked,
} from '../../signal/pitch/recordings';
import type { Correction } from '../../signal/pitch/corrections';
import { frameTime, sliceTrack, type PitchTrack } from '../../signal/pitch/track';
import type { Voice } from '../../signal/pitch/voice';
import { findSource, speakerKey } from './corpus-sources';

/** A recording of a corpus after the first pass, so that any of its rows can be shown quickly. */
export interface SurveyedRecording {
  corpusPath: string;
  file: string;
  audio?: string;
  survey: Surveyed;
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

interface SpeakerInput {
  corpus: CorpusSource;
  file: string;
  speaker: string;
  /** All the files with that `speaker` cell. */
  files: string[];
}

const contextSeconds = 0.2;
const surroundingSeconds = 3;

/** By file. It holds at least the one that was asked for. */
export async function surveySpeaker(
  input: SpeakerInput,
  { files, pool, progress }: JobContext,
): Promise<Map<string, SurveyedRecording | Untracked>> {
  const corpusPath = input.corpus.path;
  const index = await RecordingIndex.ofCorpus(files, corpusPath);
  const settings = (await readCorpusSettings(files, corpusPath)).extract;
  const speaker = speakerKey(input.speaker, settings !== undefined);
  const results = new Map<string, SurveyedRecording | Untracked>();
  const sources = [];
  for (const file of speaker ? input.files : [input.file]) {
    const source = await findSource(index, file);
    if ('reason' in source) results.set(file, source);
    else sources.push({ ...source, file, speaker });
  }
  const surveys = await surveyRecordings(sources, pool, progress);
  sources.forEach(({ file, audio }, at) => {
    const survey = surveys[at];
    results.set(file, 'reason' in survey ? survey : { corpusPath, file, audio, survey, settings });
  });
  return results;
}

export async function inspectRow(
  { recording, stretch }: { recording: SurveyedRecording; stretch?: Stretch },
  context: JobContext,
): Promise<Inspection> {
  const { audio, survey } = recording;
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
  const surroundings = sliceTrack(await trackSurveyed(survey, thisThread, around), around);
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
  return {
    recording,
    track,
    surroundings,
    voice: survey.voice,
    stretch,
    extent,
    ...(await readAlignment(context.files, recording, extent)),
  };
}

async function readAlignment(
  files: Files,
  { corpusPath, file, settings }: SurveyedRecording,
  extent: Stretch,
): Promise<Pick<Inspection, 'tiers' | 'nuclei' | 'textGridProblem'>> {
  const isShown = (span: Stretch): boolean =>
    span.endSeconds >= extent.startSeconds && span.startSeconds <= extent.endSeconds;
  let tiers: Tier[] = [];
  try {
    const path = await (await RecordingIndex.ofCorpus(files, corpusPath)).find(file, 'textGrid');
    if (!path) return { tiers };
    const grid = await readTextGrid(files, path);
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
