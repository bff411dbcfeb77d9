import { InputError, isInputError } from '../base/errors';
import type { JobContext } from '../base/job';
import type { Stretch } from '../formats/audio/sound';
import { hasPitch, type Recording, type Skipped } from './recording';
import type { Turn } from './speakers/turns';
import type { PitchHistogram } from './tracks';

/** What an analysis makes a row of: an utterance, segment, word or syllable. */
export interface Unit {
  /** As it will be written. Undefined for a whole recording. */
  stretch?: Stretch;
  /** Counted from 1, where a recording has a speaker on each. */
  channel?: number;
  /** The label of its word, syllable or interval. */
  text?: string;
  /** Its row in the corpus, if it was read from there or has been matched with one. */
  row?: number;
  /** Its cells in the user's table, which may name its speaker. */
  listed?: Readonly<Record<string, string>>;
  /** From an analysis that has tracked it already. If all units have one, the rest of the recording is not tracked. */
  pitches?: PitchHistogram;
}

export interface Plan<Own extends Unit = Unit> {
  recording: Recording;
  units: Own[];
  /** If its tiers say who speaks when. */
  turns?: readonly Turn[];
}

/** Plans each recording in turn. One whose plan throws an `InputError` is skipped, with that as the reason. */
export async function planRecordings<Own extends Plan>(
  recordings: readonly Recording[],
  plan: (recording: Recording) => Promise<Own>,
  { progress }: Pick<JobContext, 'progress'>,
): Promise<{ plans: Own[]; skipped: Skipped[] }> {
  const plans: Own[] = [];
  const skipped: Skipped[] = [];
  for (const [index, recording] of recordings.entries()) {
    progress(0, `Reading ${index + 1} of ${recordings.length}`);
    try {
      if (!hasPitch(recording))
        throw new InputError(
          recording.problem ?? 'There is no recording, Pitch file or PitchTier of this name.',
        );
      plans.push(await plan(recording));
    } catch (error) {
      if (!isInputError(error)) throw error;
      skipped.push({ file: recording.file, reason: error.message });
    }
  }
  return { plans, skipped };
}
