import type { JobContext } from '../../base/job';
import { oneSpeaker, speakerPerFile } from '../../corpus/settings/extraction';
import { splitName } from '../../corpus/recordings/names';
import { speakerFinder } from '../../corpus/recordings/recording-index';
import type { Tracked, Untracked } from '../../signal/pitch/recordings';
import { guessFromVoices, guessSpeakerPattern } from './guess-speaker';
import { trackSources, type Source } from './track';

/** Who speaks in a recording. Empty if all the recordings are of one, unnamed speaker. */
export function speakerNamer(rule: string): (file: string) => string {
  if (rule === oneSpeaker) return () => '';
  const find = speakerFinder(rule === speakerPerFile ? undefined : rule);
  // Nothing says that two files which the pattern misses have one speaker.
  return (file) => find(file) ?? splitName(file).stem;
}

export interface SpeakerRule {
  origin: 'given' | 'guessed' | 'column';
  /** A pattern, `one` or `each`. With a column, it serves the recordings that have no speaker there. */
  rule?: string;
}

export interface TrackedSources {
  speakerRule: SpeakerRule;
  speakers: string[];
  tracks: (Tracked | Untracked)[];
}

/** Tracks every source with its speaker's bounds, guessing the speakers that neither a table nor `given` names. */
export async function trackBySpeaker(
  sources: readonly Source[],
  given: string | undefined,
  context: JobContext,
): Promise<TrackedSources> {
  const trackWith = async (speakerRule: SpeakerRule): Promise<TrackedSources> => {
    const nameOf = speakerNamer(speakerRule.rule ?? speakerPerFile);
    const speakers = sources.map(({ recording, speaker }) => speaker ?? nameOf(recording.file));
    const tracks = await trackSources(
      sources.map((source, index) => ({ ...source, speaker: speakers[index] })),
      context,
    );
    return { speakerRule, speakers, tracks };
  };
  if (given !== undefined) return trackWith({ origin: 'given', rule: given });

  const pattern = guessSpeakerPattern(sources.map(({ recording }) => recording));
  const named = sources.filter(({ speaker }) => speaker !== undefined);
  if (named.length > 0) {
    const find = speakerFinder(pattern);
    const agrees = named.every(({ recording, speaker }) => find(recording.file) === speaker);
    return trackWith({
      origin: 'column',
      rule: agrees && named.length < sources.length ? pattern : undefined,
    });
  }

  const first = await trackWith({ origin: 'guessed', rule: pattern ?? oneSpeaker });
  // The guess is made again without the bad files, whose names must not affect the others' rows.
  const usable = first.tracks.flatMap((result, index) =>
    'track' in result && result.track.f0Hz.some((hertz) => hertz > 0)
      ? [{ ...result, ...sources[index] }]
      : [],
  );
  const guess =
    guessSpeakerPattern(usable.map(({ recording }) => recording)) ??
    guessFromVoices(usable.map(({ track }) => track));
  return guess === first.speakerRule.rule ? first : trackWith({ origin: 'guessed', rule: guess });
}
