import { InputError } from '../../base/errors';
import type { SpeechFolder } from '../folder';
import type { Plan } from '../units';

/** The plan of a recording whose units are the intervals of one tier. */
export interface TierPlan extends Plan {
  tier?: string;
}

/**
 * Refuses an update that would leave the rows of one tier among those of another, and gives the tiers to store for
 * the next. A tier may be renamed, or named where it was guessed: then every row is made again as it is.
 */
export function checkTiers(
  { rows, settings }: SpeechFolder,
  plans: readonly TierPlan[],
  { textColumn, isChoiceNew }: { textColumn: string; isChoiceNew: boolean },
): string[] | undefined {
  const tiers = [...new Set(plans.flatMap(({ tier }) => tier ?? []))].sort();
  if (!rows || tiers.length === 0) return tiers.length > 0 ? tiers : undefined;
  const isNew = (tier = ''): boolean => (settings.tiers ? !settings.tiers.includes(tier) : isChoiceNew);
  const planOf = new Map(plans.map((plan) => [plan.recording, plan]));
  const hasText = rows.corpus.table.find(textColumn) >= 0;

  for (const recording of new Set(rows.present.flatMap((row) => rows.recordingOf(row) ?? []))) {
    const plan = planOf.get(recording);
    if (!isChoiceNew && !(plan && isNew(plan.tier))) continue;
    const units = plan?.units ?? [];
    const textOf = new Map(rows.match(recording, units, textColumn).map((row, at) => [row, units[at].text]));
    const strays = rows
      .rowsOf(recording)
      .filter((row) => !textOf.has(row) || (hasText && textOf.get(row) !== rows.cell(row, textColumn)));
    const isOtherTier = plan ? isNew(plan.tier) || (settings.tiers?.length ?? 0) > 1 : tiers.some(isNew);
    if (strays.length === 0 || !isOtherTier) continue;
    const from = settings.tiers ? `the tier "${settings.tiers.join('" or "')}"` : 'another tier';
    throw new InputError(
      `${rows.corpus.path} has a row for each interval of ${from}, and those of "${plan?.tier ?? tiers[0]}" would be mixed in. Choose another name for the new corpus.`,
    );
  }
  return tiers;
}
