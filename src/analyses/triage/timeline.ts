import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { ModelAccess } from '../../base/pretrained';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Stretch } from '../../formats/audio/sound';
import type { Activity } from '../../signal/activity/activity';
import { modelOf } from './columns';
import { triageRecordings } from './recording';

export interface Timeline {
  corpusPath: string;
  durationSeconds: number;
  activity: Activity[];
  windows: (Stretch & { arousal: number })[];
  isRule: boolean;
}

/** What a recording holds over time. After a triage it comes from the cache. */
export async function timelineOf(
  input: ModelAccess & { corpus: CorpusSource; file: string },
  context: JobContext,
): Promise<Timeline> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const path = await (await RecordingIndex.ofCorpus(context.files, corpus.path)).require(input.file);
  const model = modelOf(corpus);
  const [{ durationSeconds, activity, segments, problems }] = await triageRecordings(
    [path],
    { ...input, model },
    context,
    (triaged) => triaged,
  );
  if (activity.length === 0 && problems.length > 0) throw new InputError(problems[0]);
  const windows = segments.flatMap((segment) =>
    segment.windows.flatMap(({ startSeconds, endSeconds, arousal }) =>
      Number.isNaN(arousal) ? [] : { startSeconds, endSeconds, arousal },
    ),
  );
  return {
    durationSeconds,
    activity,
    windows,
    corpusPath: corpus.path,
    isRule: model === undefined,
  };
}
