import { speakerFinder, splitName } from '../../corpus/recordings/names';
import { oneSpeaker, speakerPerFile } from '../../corpus/settings/speaker-option';

/** Who speaks in a recording, by a pattern, `one` or `each`. The one speaker of all recordings has no name. */
export function speakerNamer(rule: string): (file: string) => string {
  if (rule === oneSpeaker) return () => '';
  const find = speakerFinder(rule === speakerPerFile ? undefined : rule);
  // Nothing says that two files which the pattern misses have one speaker.
  return (file) => find(file) ?? splitName(file).stem;
}

export function isPattern(rule: string | undefined): rule is string {
  return rule !== undefined && rule !== oneSpeaker && rule !== speakerPerFile;
}

/** The rule that holds for a run, and is stored for the next. An empty one clears the one that was stored. */
export function ruleInForce({ given, stored }: { given?: string; stored?: string }): string | undefined {
  return (given ?? stored) || undefined;
}
