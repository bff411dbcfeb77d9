import { InputError } from '../../../base/errors';
import type { Inspection, SurveyedRecording } from '../../../analyses/pitch/row';
import { runCorpusJob, runJob } from '../../host/jobs';
import { column, generation } from '../../state/corpus';
import { withProgress } from '../../state/notices';
import { stretchOf } from './row-pitch';

/** By generation, speaker, file and channel. Failures are not kept, so a recording that turns up is found. */
const recordings = new Map<string, SurveyedRecording>();
/** Surveys run one at a time, because one usually serves the next row as well. */
let lastSurvey: Promise<unknown> = Promise.resolve();

export async function inspect(row: number, signal: AbortSignal): Promise<Inspection> {
  const speaker = column('speaker')[row].trim();
  const sourceOf = (at: number): string => `${column('file')[at].trim()}\0${column('channel')[at].trim()}`;
  const keyOf = (at: number): string => `${generation.peek()}\0${speaker}\0${sourceOf(at)}`;
  const survey = async (): Promise<SurveyedRecording> => {
    signal.throwIfAborted();
    const known = recordings.get(keyOf(row));
    if (known) return known;
    const asked = generation.peek();
    const results = await withProgress("Finding the speaker's pitch range", (context) =>
      runCorpusJob('pitch.surveySpeaker', { row }, context),
    );
    const current = asked === generation.peek() ? [...results] : [];
    for (const [at, result] of current) if ('survey' in result) recordings.set(keyOf(at), result);
    const result = current.find(([at]) => sourceOf(at) === sourceOf(row))?.[1];
    if (!result || 'reason' in result)
      throw new InputError(result?.reason ?? 'The corpus has changed. Select the row again.');
    return result;
  };
  const recording = recordings.get(keyOf(row)) ?? (await (lastSurvey = lastSurvey.then(survey, survey)));
  return runJob('pitch.inspectRow', { recording, stretch: stretchOf(row) }, { quick: true });
}
