import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Given } from '../../base/options';
import { rowsWithContour } from '../../corpus/contours/contours';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { encodeLabels, type Targets } from '../../learn/classifier';
import { trainContourModel } from '../../learn/contour/classifier';
import { contourFeatures } from '../../learn/contour/features';
import { rowRange } from '../../numeric/linear';
import type { Matrix } from '../../numeric/matrix';
import type { suggestOptions } from './options';

export type LabelColumnInput = Given<typeof suggestOptions> & { corpus: CorpusSource };

/** The rows that have a contour, with their features. */
export interface Examples {
  labelled: { rows: Uint32Array; features: Matrix; targets: Targets & { names: string[] } };
  unlabelled: { rows: Uint32Array; features: Matrix };
}

const mostLabels = 200;

export async function readExamples(input: LabelColumnInput, { files }: JobContext): Promise<Examples> {
  const corpus = await loadCorpus(files, input.corpus);
  const labels = corpus.labels(input.column);
  const usable = rowsWithContour(corpus.contours);
  const labelled = usable.filter((row) => labels[row] !== '');
  const unlabelled = usable.filter((row) => labels[row] === '');
  const targets = encodeLabels(Array.from(labelled, (row) => labels[row]));
  if (targets.classCount > mostLabels) {
    throw new InputError(
      `The column holds ${targets.classCount} different labels, and at most ${mostLabels} can be learnt.`,
    );
  }
  const features = contourFeatures(corpus, [...labelled, ...unlabelled]);
  return {
    labelled: { rows: labelled, features: rowRange(features, 0, labelled.length), targets },
    unlabelled: { rows: unlabelled, features: rowRange(features, labelled.length, usable.length) },
  };
}

/** For each labelled row, the probability of each label as learnt from the other rows. */
export async function heldOutChances({ labelled }: Examples, context: JobContext): Promise<Matrix> {
  context.progress(0.3, 'Learning from the labels');
  return (await trainContourModel(labelled.features, labelled.targets, context)).heldOut();
}
