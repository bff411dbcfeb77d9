import { cumsum, range, sum } from 'd3-array';
import { measureAgreement } from '../../src/corpus/compare/agreement';
import { createRandom } from '../../src/numeric/random';

export interface SimulatedRaters {
  /** How common each label is. */
  shares: number[];
  /** How often the second rater copies the first, and does not guess. */
  copying: number;
  /** How the second rater guesses, if not by `shares`. */
  guesses?: number[];
}

/** How often kappa's interval holds the true kappa, and its mean width, over the samples that have a kappa. */
export function kappaCoverage(
  { shares, copying, guesses = shares }: SimulatedRaters,
  { rows, samples, seed }: { rows: number; samples: number; seed: number },
): { coverage: number; width: number } {
  const random = createRandom(seed);
  const draw = (chances: number[]): string => {
    const at = random.uniform();
    return `L${cumsum(chances).findIndex((total) => at < total)}`;
  };
  const byGuessing = sum(shares, (share, label) => share * guesses[label]);
  const chance = copying * sum(shares, (share) => share ** 2) + (1 - copying) * byGuessing;
  const truth = (copying + (1 - copying) * byGuessing - chance) / (1 - chance);
  const intervals = range(samples).flatMap(() => {
    const first = range(rows).map(() => draw(shares));
    const second = first.map((label) => (random.uniform() < copying ? label : draw(guesses)));
    const { kappaInterval } = measureAgreement([first, second].map((labels) => ({ name: '', labels })));
    return kappaInterval ? [kappaInterval] : [];
  });
  return {
    coverage: sum(intervals, ([low, high]) => Number(low <= truth && truth <= high)) / intervals.length,
    width: sum(intervals, ([low, high]) => high - low) / intervals.length,
  };
}
