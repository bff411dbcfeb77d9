import { speakerFinder, splitName } from '../../corpus/recordings/names';
import { oneSpeaker, speakerPerChannel, speakerPerFile } from '../../corpus/settings/speaker-option';

/** Who speaks in a recording, by a pattern or a keyword. The one speaker of all recordings has no name. */
export function speakerNamer(rule: string): (file: string) => string {
  if (rule === oneSpeaker) return () => '';
  const find = speakerFinder(isPattern(rule) ? rule : undefined);
  // Nothing says that two files which the pattern misses have one speaker.
  return (file) => find(file) ?? splitName(file).stem;
}

export function isPattern(rule: string | undefined): rule is string {
  return rule !== undefined && ![oneSpeaker, speakerPerFile, speakerPerChannel].includes(rule);
}

/** The rule that holds for a run, and is stored for the next. An empty one clears the one that was stored. */
export function ruleInForce({ given, stored }: { given?: string; stored?: string }): string | undefined {
  return (given ?? stored) || undefined;
}

/** A rule that is given anew replaces the speakers that a corpus names. */
export function isRuleNew({ given, stored }: { given?: string; stored?: string }): boolean {
  return !!given && given !== stored;
}
