import { rollup } from 'd3-array';
import type { JobContext } from '../../base/job';
import type { RecordingFiles } from '../../corpus/recordings/recording-index';
import type { Stretch } from '../../formats/audio/sound';
import {
  surveyRecordings,
  trackRecordings,
  trackSurveyed,
  type Tracked,
  type Untracked,
} from '../../signal/pitch/recordings';
import { sliceTrack } from '../../signal/pitch/track';
import { voiceOf, wideBounds } from '../../signal/pitch/voice';

/** One speaker's part of a recording. */
export interface Source {
  recording: RecordingFiles;
  speaker?: string;
  /** None for all of it. */
  stretches: Stretch[];
}

const progressMessage = 'Tracking pitch';

/** A track for each source, made within the bounds of its speaker's voice. */
export function trackSources(
  sources: readonly Required<Source>[],
  context: JobContext,
): Promise<(Tracked | Untracked)[]> {
  const recordings = [...new Set(sources.map(({ recording }) => recording))];
  if (recordings.length < sources.length) return trackConversations(sources, recordings, context);
  return trackRecordings(
    // The prefix keeps the unnamed speaker from counting as none.
    sources.map(({ recording, speaker }) => ({ ...recording, speaker: `:${speaker}` })),
    context,
    (fraction) => context.progress(fraction, progressMessage),
  );
}

/** Where speakers share a recording, each voice is judged from its own turns alone. */
async function trackConversations(
  sources: readonly Required<Source>[],
  recordings: RecordingFiles[],
  { pool, progress }: JobContext,
): Promise<(Tracked | Untracked)[]> {
  const surveys = await surveyRecordings(recordings, pool, (fraction) => progress(fraction, progressMessage));
  const firstPasses = await Promise.all(
    surveys.map(async (survey) =>
      'reason' in survey
        ? survey
        : {
            survey,
            wide: await trackSurveyed({ ...survey, voice: { ...survey.voice, ...wideBounds } }, pool),
          },
    ),
  );
  const places = new Map(recordings.map((recording, index) => [recording, index]));
  const parts = sources.map((source) => ({
    ...source,
    first: firstPasses[places.get(source.recording) ?? 0],
  }));
  const voices = rollup(
    parts,
    (own) =>
      voiceOf(
        own.flatMap(({ first, stretches }) => {
          if ('reason' in first) return [];
          return stretches.length > 0
            ? stretches.map((stretch) => sliceTrack(first.wide, stretch))
            : [first.wide];
        }),
      ),
    ({ speaker }) => speaker,
  );
  return Promise.all(
    parts.map(async ({ first, speaker }) => {
      if ('reason' in first) return first;
      const voice = voices.get(speaker) ?? first.survey.voice;
      return { voice, track: await trackSurveyed({ ...first.survey, voice }, pool) };
    }),
  );
}
