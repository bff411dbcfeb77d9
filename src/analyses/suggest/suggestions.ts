import type { JobContext } from '../../base/job';
import type { Proposal } from '../../corpus/labels/labels';
import { bestClasses, countClasses, type Targets } from '../../learn/classifier';
import { contourClassifier } from '../../learn/contour/classifier';
import { readExamples, type Examples, type LabelColumnInput } from './examples';
import { chooseInformativeRows } from './active-learning';

export interface Suggestions {
  /** In row order, for each unlabelled row with a contour. Empty until two labels are in use. */
  proposals: Proposal[];
  /** The unlabelled rows that would teach the model most, best first. Needs no labels. */
  teach: number[];
  /** How many different labels were learnt from. */
  labelCount: number;
}

export async function suggestLabels(input: LabelColumnInput, context: JobContext): Promise<Suggestions> {
  const examples = await readExamples(input, context);
  const { labelled, unlabelled } = examples;
  const labelCount = labelled.targets.classCount;
  const proposals = labelCount > 1 && unlabelled.rows.length > 0 ? await propose(examples, context) : [];
  const doubt = Float32Array.from(unlabelled.rows, (_, index) => 1 - (proposals.at(index)?.confidence ?? 0));
  const informative = chooseInformativeRows(unlabelled.features, doubt, labelled.features, context.seed);
  return { proposals, teach: informative.map((index) => unlabelled.rows[index]), labelCount };
}

async function propose({ labelled, unlabelled }: Examples, context: JobContext): Promise<Proposal[]> {
  context.progress(0.3, 'Learning from the labels');
  const model = await contourClassifier.train(labelled.features, labelled.targets, context);
  context.progress(0.6, 'Suggesting');
  const chances = await contourClassifier.predict(model, unlabelled.features, context);
  const known = knownShare(labelled.targets);
  return Array.from(bestClasses(chances), (best, index) => ({
    row: unlabelled.rows[index],
    label: labelled.targets.names[best],
    confidence: known * chances.data[index * chances.columns + best],
  }));
}

/**
 * The chance that a row's true label is among those used so far. Labels used just once show how often a
 * new one turns up (Good 1953).
 */
function knownShare(targets: Targets): number {
  const usedOnce = countClasses(targets).filter((count) => count === 1).length;
  return 1 - (usedOnce + 1) / (targets.classes.length + usedOnce + 2);
}
