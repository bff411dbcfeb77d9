import { groupSort, range } from 'd3-array';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { hashOf } from '../../base/hash';
import { bestClasses, encodeLabels, type LearningContext, type Targets } from '../../learn/classifier';
import { ensembleSchema, predictEnsemble, trainEnsemble, type TrainedEnsemble } from '../../learn/ensemble';
import { openModel, otherFeatures, parseModel } from '../../learn/model';
import { selectRows, type Matrix } from '../../numeric/matrix';
import { syllableFeatures } from './features';
import type { SyllableSet } from './syllable-set';
import { inputSchema, toneKinds, type ToneKind, type ToneMethod } from './settings';

const toneModelSchema = z
  .object({ labels: z.array(z.string()), ensemble: ensembleSchema })
  .refine(
    ({ labels, ensemble }) => labels.length === ensemble.counts.length,
    'The labels do not fit the model.',
  );

const accentModelSchema = z.object({
  inputs: inputSchema,
  /** The parts of speech that have a feature. */
  tags: z.array(z.string()),
  accent: toneModelSchema.optional(),
  boundary: toneModelSchema.optional(),
});

export type AccentModel = z.infer<typeof accentModelSchema>;

export interface Guess {
  label: string;
  confidence: number;
}

/** For each kind that the model knows, a guess for each syllable. */
export type Guesses = Partial<Record<ToneKind, Guess[]>>;

/** The labelled syllables of one kind. */
export interface ToneExamples {
  kind: ToneKind;
  rows: number[];
  targets: Targets & { names: string[] };
}

const mostTags = 24;
const mostLabels = 200;

export async function readModel(files: Files, path: string): Promise<AccentModel> {
  return parseModel(await openModel(files, { path }, 'accents'), accentModelSchema);
}

export function commonTags({ syllables }: SyllableSet): string[] {
  const tags = syllables.flatMap(({ partOfSpeech }) => partOfSpeech ?? []);
  return groupSort(
    tags,
    (same) => -same.length,
    (tag) => tag,
  ).slice(0, mostTags);
}

/** Of the kinds that have something to learn. Throws if none has. */
export function toneExamples({ tones }: SyllableSet): ToneExamples[] {
  const examples = toneKinds.flatMap((kind) => {
    const rows = range(tones[kind].length).filter((row) => tones[kind][row] !== '');
    const targets = encodeLabels(rows.map((row) => tones[kind][row]));
    if (targets.classCount > mostLabels) {
      throw new InputError(
        `There are ${targets.classCount} different ${kind} labels, and at most ${mostLabels} can be learnt. Fold them with a label map.`,
      );
    }
    return targets.classCount > 1 ? { kind, rows, targets } : [];
  });
  if (examples.length === 0) throw new InputError('Learning needs two different accent or boundary labels.');
  return examples;
}

export function learnTones(
  features: Matrix,
  targets: Targets,
  method: ToneMethod,
  context: LearningContext,
): Promise<TrainedEnsemble> {
  const treeCount = method === 'bagging' ? 60 : 200;
  return trainEnsemble(features, targets, context, {
    method,
    treeCount,
    landmarkCount: 512,
    mostExamples: 100_000,
  });
}

export async function trainModel(
  syllableSet: SyllableSet,
  method: ToneMethod,
  context: LearningContext,
): Promise<{ model: AccentModel; madeFrom: string }> {
  const tags = commonTags(syllableSet);
  const { values } = syllableFeatures(syllableSet.syllables, tags);
  const model: AccentModel = { inputs: syllableSet.inputs, tags };
  for (const { kind, rows, targets } of toneExamples(syllableSet)) {
    const trained = await learnTones(selectRows(values, rows), targets, method, context);
    model[kind] = { labels: targets.names, ensemble: trained.model };
  }
  return { model, madeFrom: hashOf(JSON.stringify(syllableSet.tones), values.data) };
}

export async function guessTones(
  model: AccentModel,
  syllableSet: SyllableSet,
  context: LearningContext,
): Promise<Guesses> {
  const { values } = syllableFeatures(syllableSet.syllables, model.tags);
  const guesses: Guesses = {};
  for (const kind of toneKinds) {
    if (!model[kind]) continue;
    const { labels, ensemble } = model[kind];
    if (ensemble.forest.featureCount !== values.columns) throw otherFeatures();
    guesses[kind] = guessesOf(await predictEnsemble(ensemble, values, context), labels);
  }
  return guesses;
}

export function guessesOf(chances: Matrix, labels: readonly string[]): Guess[] {
  return Array.from(bestClasses(chances), (best, row) => ({
    label: labels[best],
    confidence: chances.data[row * chances.columns + best],
  }));
}
