// How a voice differs from its own usual sound says more of emotion or tone than the sound itself does.
import { group, groups, range, rollup, sum } from 'd3-array';
import { poolRows } from '../../learn/sequences';
import type { Matrix } from '../../numeric/matrix';
import { fitScaling } from '../../numeric/standardise';
import type { FeatureKind, FeatureReader } from './features';

/** With fewer, the mean would mostly be of what the rows have of their own. */
const leastRows = 8;
const mostRows = 100;
/** Agreement above chance, from 0 to 1, between the labels of two rows of one speaker. */
const mostAgreement = 0.2;

/** The mean features of the speaker of each of `rows`, if there is enough of them. No label is looked at. */
export async function readBaselines(
  reader: FeatureReader,
  kind: FeatureKind,
  rows: readonly number[],
): Promise<Map<string, number[]>> {
  const speakers = (await reader.speakers()).names;
  const wanted = new Set(rows.map((row) => speakers[row]));
  const samples = groups(range(speakers.length), (row) => speakers[row])
    .filter(([speaker, own]) => speaker !== '' && wanted.has(speaker) && own.length >= leastRows)
    .flatMap(([, own]) => own.filter((_, at) => at % Math.ceil(own.length / mostRows) === 0));
  const [features] = await reader.features([kind], samples);

  const measured = features.flatMap((matrix, at) =>
    matrix ? { matrix, speaker: speakers[samples[at]] } : [],
  );
  return new Map(
    groups(measured, ({ speaker }) => speaker)
      .filter(([, own]) => own.length >= leastRows)
      .map(([speaker, own]) => [speaker, fitScaling(poolRows(own.map(({ matrix }) => matrix))).means]),
  );
}

export function relativeTo(features: Matrix, baseline: readonly number[]): Matrix {
  return { ...features, data: features.data.map((value, at) => value - baseline[at % features.columns]) };
}

/** False where the speaker tells of the label, as with gender: taking the speaker away would take it too. */
export function variesWithinSpeakers(classes: ArrayLike<number>, speakers: readonly string[]): boolean {
  const pairs = (count: number): number => count * (count - 1);
  const agreement = (parts: number[][]): number =>
    sum(parts, (part) =>
      sum(
        rollup(
          part,
          ({ length }) => pairs(length),
          (at) => classes[at],
        ).values(),
      ),
    ) / sum(parts, ({ length }) => pairs(length));
  const examples = range(classes.length);
  const bySpeaker = [...group(examples, (at) => speakers[at]).values()];
  const chance = agreement([examples]);
  return bySpeaker.length > 1 && agreement(bySpeaker) - chance < mostAgreement * (1 - chance);
}
