import { mean, range, sum } from 'd3-array';
import { Matrix as Precise } from 'ml-matrix';
import * as z from 'zod';
import { matrixSchema } from '../../formats/weights';
import { multiply } from '../../numeric/linear';
import { matrixFromRows, matrixRow, type Matrix } from '../../numeric/matrix';
import { createRandom } from '../../numeric/random';
import { stretchTo } from '../../numeric/series';
import type { Targets } from '../classifier';
import { ridgeRegression } from '../ridge';
import { byClass } from '../sequences';
import { adaptAperture, bestAperture, conceptorOf, not, or, type Conceptor } from './logic';
import { createReservoir, drive } from './reservoir';

// Jaeger's (2014) design for the Japanese Vowels.
const design = { units: 10, spectralRadius: 1.2, inputScale: 0.2, biasScale: 1 };
const points = 4;

const unitList = z.array(z.number()).length(design.units);
export const conceptorsSchema = z
  .object({
    lows: z.array(z.number()),
    ranges: z.array(z.number().positive()),
    reservoir: z.object({
      weights: z.array(unitList).length(design.units),
      inputWeights: z.array(z.array(z.number())).length(design.units),
      bias: unitList,
      start: unitList,
    }),
    aperture: z.number().positive(),
    examplesPerClass: z.number().positive(),
    /** "This class" and "none of the other classes". */
    classes: z.array(z.object({ positive: matrixSchema, negative: matrixSchema })),
  })
  .refine(({ lows, ranges, reservoir, classes }) => {
    const size = points * (design.units + lows.length);
    const conceptors = classes.flatMap(({ positive, negative }) => [positive, negative]);
    return (
      [ranges, ...reservoir.inputWeights].every(({ length }) => length === lows.length) &&
      conceptors.every(({ rows, columns }) => rows === size && columns === size)
    );
  }, 'The conceptors do not fit their reservoir.');

export type Conceptors = z.infer<typeof conceptorsSchema>;

/** Each has a row for each sequence and a column for each class. More is better. */
export interface Evidence {
  positive: Matrix;
  negative: Matrix;
  combined: Matrix;
}

/** A sequence has a row for each step. There are at least two classes, and each has a sequence. */
export function trainConceptors(sequences: readonly Matrix[], targets: Targets, seed: number): Conceptors {
  const channels = sequences[0].columns;
  const lows = new Array<number>(channels).fill(Infinity);
  const highs = new Array<number>(channels).fill(-Infinity);
  for (const { data } of sequences) {
    data.forEach((value, at) => {
      lows[at % channels] = Math.min(lows[at % channels], value);
      highs[at % channels] = Math.max(highs[at % channels], value);
    });
  }
  const ranges = highs.map((high, channel) => high - lows[channel] || 1);
  const coder = { lows, ranges, reservoir: createReservoir(design, channels, createRandom(seed)) };

  const own = byClass(sequences, targets).map((members) =>
    conceptorOf(new Precise(members.map((sequence) => encode(coder, sequence))), 1),
  );
  const aperture = mean(own, bestAperture) ?? 1;
  const classes = anyOther(own).map((others, index) => ({
    positive: matrixFromRows(adaptAperture(own[index], aperture).to2DArray()),
    // OR adds correlations up, so this aperture gives the others together the weight of one class.
    negative: matrixFromRows(not(adaptAperture(others, aperture / Math.sqrt(own.length - 1))).to2DArray()),
  }));
  return { ...coder, aperture, examplesPerClass: sequences.length / own.length, classes };
}

/**
 * Positive evidence is how well a code fits a class's conceptor, supposing that it had been among the class's
 * examples. Negative evidence is how badly it fits the others. Each is scaled to [0, 1] before they are added.
 */
export function conceptorEvidence(model: Conceptors, sequences: readonly Matrix[]): Evidence {
  const codes = matrixFromRows(sequences.map((sequence) => encode(model, sequence)));
  const energies = overlaps(codes, codes);
  const kept = model.classes.map(({ positive }) => overlaps(codes, multiply(codes, positive)));
  const foreign = model.classes.map(({ negative }) => overlaps(codes, multiply(codes, negative)));

  const rows = energies.map((energy, row) => {
    const misfits = kept.map((own) => Math.max(model.aperture ** 2 * (energy - own[row]), Number.EPSILON));
    // One more example is a rank-one update of the conceptor, which Sherman and Morrison's formula gives.
    const positive = toUnitRange(
      misfits.map((misfit) => -misfit / (1 + misfit / (model.examplesPerClass + 1))),
    );
    const negative = toUnitRange(foreign.map((own) => own[row]));
    // Scaling hides how clear the case was. Putting that back changes the confidence, and not the winner.
    const clarity = Math.log(Math.max(...misfits) / Math.min(...misfits));
    return { positive, negative, combined: positive.map((value, own) => clarity * (value + negative[own])) };
  });
  const gather = (kind: keyof Evidence): Matrix => matrixFromRows(rows.map((row) => row[kind]));
  return { positive: gather('positive'), negative: gather('negative'), combined: gather('combined') };
}

function overlaps(codes: Matrix, filtered: Matrix): number[] {
  return range(codes.rows).map((row) =>
    sum(matrixRow(filtered, row), (value, at) => value * codes.data[row * codes.columns + at]),
  );
}

function toUnitRange(values: number[]): number[] {
  const lowest = Math.min(...values);
  const span = Math.max(...values) - lowest || 1;
  return values.map((value) => (value - lowest) / span);
}

/** The reservoir's states and inputs as it is driven by four points of each channel's best cubic. */
function encode(
  { lows, ranges, reservoir }: Pick<Conceptors, 'lows' | 'ranges' | 'reservoir'>,
  sequence: Matrix,
): number[] {
  const steps = Math.max(sequence.rows, points);
  const channels = lows.map((low, channel) => {
    const values = range(sequence.rows).map((row) => sequence.data[row * sequence.columns + channel]);
    return Array.from(stretchTo(values, steps), (value) => (value - low) / ranges[channel]);
  });
  const cubics = ridgeRegression(powersOfTime(steps), new Precise(channels).transpose(), 0);
  const inputs = powersOfTime(points).mmul(cubics).to2DArray();
  return [...drive(reservoir, inputs), ...inputs].flat();
}

function powersOfTime(steps: number): Precise {
  return new Precise(range(steps).map((step) => range(points).map((power) => (step / (steps - 1)) ** power)));
}

/** For each conceptor, the OR of all the others. Running ORs from both ends keep the work linear. */
function anyOther(conceptors: Conceptor[]): Conceptor[] {
  const nothing = Precise.zeros(conceptors[0].rows, conceptors[0].rows);
  const running = (list: Conceptor[]): Conceptor[] =>
    list.slice(0, -1).reduce((unions, next, index) => [...unions, or(unions[index], next)], [nothing]);
  const after = running(conceptors.toReversed()).reverse();
  return running(conceptors).map((before, index) => or(before, after[index]));
}
