import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { ModelAccess } from '../../base/pretrained';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { RecordingIndex, type RecordingFiles } from '../../corpus/recordings/recording-index';
import { speakerColumn } from '../../corpus/table/speaker-column';
import type { Stretch } from '../../formats/audio/sound';
import type { Activity } from '../../signal/activity/activity';
import { openFolder } from '../../speech/folder';
import { readTurnsAndTiers, speakerChanges } from '../../speech/speakers/turns';
import { triageRecordings } from './recording';
import { findScoringModel, isScoredByModel } from './scored-by';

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
  const index = await RecordingIndex.ofCorpus(context.files, corpus.path);
  const path = await index.require(input.file);
  const model = await findScoringModel(context.files, corpus);
  const [{ durationSeconds, activity, segments, problems }] = await triageRecordings(
    [{ path, cuts: await cutsOf(corpus, input.file, path, index) }],
    { ...input, model },
    context,
    (triaged) => triaged,
  );
  if (activity.length === 0 && problems.length > 0) throw new InputError(problems[0]);
  const isRule = !isScoredByModel(corpus);
  const scored = isRule || model ? segments.flatMap(({ windows }) => windows) : peaksOf(corpus, input.file);
  const windows = scored.flatMap(({ startSeconds, endSeconds, arousal }) =>
    Number.isNaN(startSeconds + endSeconds + arousal) ? [] : { startSeconds, endSeconds, arousal },
  );
  return {
    durationSeconds,
    activity,
    windows,
    corpusPath: corpus.path,
    isRule,
  };
}

/** As triage cut it. Only where the rows have several speakers is the folder searched for turns. */
async function cutsOf(
  corpus: Corpus,
  file: string,
  path: string,
  { files, folders }: RecordingIndex,
): Promise<number[]> {
  if (new Set(corpus.texts(speakerColumn).filter((_, row) => corpus.files[row] === file)).size < 2) return [];
  const select = (listed: RecordingFiles[]) => listed.filter(({ audio }) => audio === path);
  const folder = await openFolder(files, { folder: folders[0], corpus: { path: corpus.path }, select });
  const [turns = []] = (await readTurnsAndTiers(files, folder)).values();
  return speakerChanges(turns);
}

/** Without the model that scored a corpus, its cells still tell of each segment's highest window. */
function peaksOf({ files, table }: Corpus, file: string): Timeline['windows'] {
  const columns = ['peak_start', 'peak_end', 'arousal'].map((name) => table.find(name));
  return files.flatMap((own, row) => {
    if (own !== file) return [];
    const [startSeconds, endSeconds, arousal] = columns.map((column) => table.number(row, column));
    return { startSeconds, endSeconds, arousal };
  });
}
