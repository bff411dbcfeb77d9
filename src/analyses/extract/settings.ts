import { InputError } from '../../base/errors';
import { optionError, overStored } from '../../base/options';
import { vowelTest } from '../../corpus/alignment/spans';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { extractionOptions } from '../../corpus/settings/extraction-options';
import { extractionSchema } from '../../corpus/settings/schema';
import { storedPath } from '../../corpus/settings/settings';
import { describeIssues } from '../../formats/json';
import { speakerNamer } from '../../speech/speakers/rule';

export interface ExtractInput {
  folder: string;
  out: string;
  /**
   * What is left out is as in the corpus's last run, or else the default; an empty string clears a setting.
   * `meta` is a path like `folder` and `out`.
   */
  settings?: Partial<ExtractionSettings>;
  /** Also replace the contours that a person or another program wrote. */
  force?: boolean;
}

/** The settings of a run, checked, and in the form in which they are stored. */
export function resolveSettings(
  { out, settings = {} }: ExtractInput,
  stored?: ExtractionSettings,
): ExtractionSettings {
  const earlier = stored ?? (settings.tier ? { unit: 'interval' as const } : {});
  const meta = settings.meta && storedPath(out, settings.meta);
  const parsed = extractionSchema.safeParse(
    overStored<Partial<ExtractionSettings>>(earlier, { ...settings, meta }),
  );
  if (!parsed.success) throw new InputError(`The settings cannot be used. ${describeIssues(parsed.error)}`);

  const { unit, tier, vowels, speaker } = parsed.data;
  if (unit === 'interval' && !tier)
    throw optionError(
      (name) => `Name the tier whose intervals are the rows, with ${name(extractionOptions.tier)}.`,
    );
  if (unit === 'utterance' && tier)
    throw new InputError(`A tier gives words, syllables or intervals, and the rows are utterances.`);
  // A bad pattern is refused here, and not once for every file.
  vowelTest(vowels);
  if (speaker) speakerNamer(speaker);
  return parsed.data;
}
