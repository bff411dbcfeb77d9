import { InputError } from '../../../base/errors';
import type { Inspection, SurveyedRecording } from '../../../analyses/inspect/row';
import { runCorpusJob, runJob } from '../../host/jobs';
import { column, generation } from '../../state/corpus';
import { withProgress } from '../../state/notices';
import { stretchOf } from './row-pitch';

/** By generation, speaker and file. Failures are not kept, so a recording that turns up is found. */
const recordings = new Map<string, SurveyedRecording>();
/** Surveys run one at a time, because one usually serves the next row as well. */
let lastSurvey: Promise<unknown> = Promise.resolve();

export async function inspect(row: number, signal: AbortSignal): Promise<Inspection> {
  const [file, speaker] = [column('file')[row].trim(), column('speaker')[row].trim()];
  const keyOf = (name: string): string => `${generation.peek()}\0${speaker}\0${name}`;
  const survey = async (): Promise<SurveyedRecording> => {
    signal.throwIfAborted();
    const known = recordings.get(keyOf(file));
    if (known) return known;
    const results = await withProgress("Finding the speaker's pitch range", (context) =>
      runCorpusJob('inspect.surveySpeaker', { file, speaker, files: filesOf(speaker) }, context),
    );
    for (const [name, result] of results) if ('survey' in result) recordings.set(keyOf(name), result);
    const result = results.get(file) ?? { reason: 'The corpus has changed. Select the row again.' };
    if ('reason' in result) throw new InputError(result.reason);
    return result;
  };
  const recording = recordings.get(keyOf(file)) ?? (await (lastSurvey = lastSurvey.then(survey, survey)));
  return runJob('inspect.inspectRow', { recording, stretch: stretchOf(row) }, { quick: true });
}

function filesOf(speaker: string): string[] {
  const speakers = column('speaker');
  return [
    ...new Set(column('file').flatMap((file, row) => (speakers[row].trim() === speaker ? file.trim() : []))),
  ];
}
