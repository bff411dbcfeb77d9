import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { chooseNuclei, unitIntervals } from '../../corpus/alignment/spans';
import { asWritten } from '../../corpus/keys/stretches';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import type { Interval } from '../../formats/praat/textgrid';
import type { Recording } from '../../speech/recording';
import type { TierPlan } from '../../speech/rows/tiers';
import { turnsInTiers } from '../../speech/speakers/turns';
import { readTiers } from '../../speech/tiers';
import type { Unit } from '../../speech/units';
import type { Meta } from './meta';

/** What is to be sampled in one recording. */
export interface SamplingPlan extends TierPlan {
  nuclei?: Interval[];
}

export interface PlanSources {
  settings: ExtractionSettings;
  meta?: Meta;
  /** The recording's utterances, if the corpus that is brought up to date lists them. */
  listed?: Unit[];
}

/** An `InputError` says why there can be no row. */
export async function planRecording(
  files: Files,
  recording: Recording,
  { settings, meta, listed }: PlanSources,
): Promise<SamplingPlan> {
  const planOf = (units: Unit[]): SamplingPlan => ({
    recording,
    units: units.map((unit) => ({ ...unit, listed: meta?.cellsFor(recording.file, unit.stretch) })),
  });
  const isUtterance = settings.unit === 'utterance';
  const utterances = meta?.hasStretches
    ? meta.stretchesOf(recording.file).map((stretch) => ({ stretch }))
    : (listed ?? [{}]);
  if (isUtterance && utterances.length === 0) throw new InputError('The table lists no stretch of it.');
  if (isUtterance && settings.sample === 'whole') return planOf(utterances);

  const grid = await readTiers(files, recording);
  const found = isUtterance ? undefined : unitIntervals(grid, settings);
  if (found?.intervals.length === 0) throw new InputError(`Its TextGrid has no labelled ${settings.unit}.`);
  const units = found?.intervals.map((interval) => ({ stretch: asWritten(interval), text: interval.label }));
  const plan = { ...planOf(units ?? utterances), tier: found?.tier, turns: turnsInTiers(grid) };
  if (settings.sample === 'whole') return plan;
  const nuclei = chooseNuclei(grid, settings);
  if (nuclei.length === 0) throw new InputError('Its TextGrid has none of the vowels that are sampled.');
  return { ...plan, nuclei };
}
