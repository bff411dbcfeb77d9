import { min, mean, range } from 'd3-array';
import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { bestClasses } from '../../src/learn/classifier';
import { conceptorEvidence, trainConceptors } from '../../src/learn/conceptor/classifier';
import { adaptAperture, and, bestAperture, conceptorOf, not, or } from '../../src/learn/conceptor/logic';
import { loadPatterns, regenerate } from '../support/loaded-reservoir';
import { createReservoir } from '../../src/learn/conceptor/reservoir';
import { matrixFromRows } from '../../src/numeric/matrix';
import { createRandom } from '../../src/numeric/random';

const distance = (a: Matrix, b: Matrix) => Matrix.sub(a, b).norm();

describe('conceptor logic', () => {
  // Four states in six dimensions make every conceptor singular, which is the hard case.
  const states = [1, 2, 3].map((seed) => Matrix.rand(4, 6, { random: createRandom(seed).normal }));
  const [a, b, c] = states.map((own) => conceptorOf(own, 1));
  const [nothing, everything] = [Matrix.zeros(6, 6), Matrix.eye(6)];

  it.each([
    ['AND commutes', and(a, b), and(b, a)],
    ['OR commutes', or(a, b), or(b, a)],
    ['AND associates', and(and(a, b), c), and(a, and(b, c))],
    ['OR associates', or(or(a, b), c), or(a, or(b, c))],
    ['NOT undoes itself', not(not(a)), a],
    ['De Morgan holds', not(and(a, b)), or(not(a), not(b))],
    ['nothing is neutral for OR', or(a, nothing), a],
    ['everything is neutral for AND', and(a, everything), a],
    ['nothing absorbs in AND', and(a, nothing), nothing],
    ['OR with itself widens the aperture', or(a, a), adaptAperture(a, Math.SQRT2)],
    ['AND with itself narrows it', and(a, a), adaptAperture(a, Math.SQRT1_2)],
    ['adapting equals learning at that aperture', adaptAperture(a, 7), conceptorOf(states[0], 7)],
    [
      'OR equals learning from both',
      or(a, b),
      conceptorOf(new Matrix([...states[0].to2DArray(), ...states[1].to2DArray()]), Math.SQRT2),
    ],
  ])('%s', (_, left, right) => expect(distance(left, right)).toBeLessThan(1e-6));

  it('is not idempotent, and tells AND from OR', () => {
    expect(distance(or(a, a), a)).toBeGreaterThan(0.1);
    expect(distance(or(a, b), and(a, b))).toBeGreaterThan(0.1);
  });

  it('opens the aperture as far as the states are faint', () => {
    expect(bestAperture(conceptorOf(Matrix.div(states[0], 8), 1)) / bestAperture(a)).toBeCloseTo(8, 5);
  });
});

describe('a loaded reservoir', () => {
  const shapes = [
    (step: number) => Math.sin((2 * Math.PI * step) / 8.8342522),
    (step: number) => Math.sin((2 * Math.PI * step) / 9.8342522),
    (step: number) => [0.9, -0.4, 0.2, -0.9, 0.5][step % 5],
  ];
  const design = { units: 100, spectralRadius: 1.5, inputScale: 1.5, biasScale: 0.2 };
  const patterns = shapes.map((shape) => range(600).map((step) => [shape(step)]));
  const loaded = loadPatterns(createReservoir(design, 1, createRandom(1)), patterns, 10);
  /** At the best phase. */
  const error = (output: number[][], pattern: number[][]) =>
    min(range(500), (shift) => mean(output, ([value], step) => (value - pattern[shift + step][0]) ** 2));

  it.each(range(3))('regenerates pattern %i under its conceptor, and no other', (own) => {
    const output = regenerate(loaded, loaded.conceptors[own], 30);
    patterns.forEach((pattern, index) => expect(error(output, pattern) < 0.01).toBe(index === own));
  });
});

it('conceptors recognise shapes of any length by each kind of evidence', () => {
  const random = createRandom(1);
  const classes = Int32Array.from(range(60), (index) => index % 3);
  const draw = () =>
    Array.from(classes, (own) => {
      const times = range(0, 1, 1 / (8 + random.below(20)));
      return matrixFromRows(
        times.map((time) => [
          [time, 1 - time, Math.sin(Math.PI * time)][own] + 0.05 * random.normal(),
          random.normal(),
        ]),
      );
    });
  const evidence = conceptorEvidence(trainConceptors(draw(), { classes, classCount: 3 }, 0), draw());
  for (const scores of Object.values(evidence)) {
    expect(bestClasses(scores).filter((own, at) => own === classes[at]).length).toBeGreaterThan(54);
  }
});
