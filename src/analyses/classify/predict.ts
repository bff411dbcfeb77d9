import { maxIndex, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Settled } from '../../base/options';
import type { Proposal } from '../../corpus/labels/labels';
import type { CellValue } from '../../formats/csv/write';
import { likenessTo } from '../../learn/gmm/classifier';
import type { ModelSource } from '../../learn/model';
import { softmaxRows } from '../../learn/temperature';
import { matrixFromRows } from '../../numeric/matrix';
import type { Skipped } from '../../learn/features/reader';
import { FeatureReader } from './features';
import { loadModel, type SavedModel } from './model';
import { methodTitles } from './names';
import type { predictOptions } from './options';
import { scoreRows, type RowScores } from './score-rows';
import { openData, type DataSource } from './source';

export type PredictInput = DataSource & Settled<typeof predictOptions> & { model: ModelSource };

/** A voice that was rejected has the empty label. */
export interface Prediction extends Proposal {
  key: CellValue[];
  /** The mean over frames, for a mixture. */
  logLikelihood?: number;
  /** `logLikelihood` less the best under the background or another label. */
  likeness?: number;
}

export interface Predictions {
  target: string;
  keyColumns: string[];
  predictions: Prediction[];
  skipped: Skipped[];
  notes: string[];
}

export async function predictRows(input: PredictInput, context: JobContext): Promise<Predictions> {
  const model = await loadModel(context.files, input.model);
  assertAnswerable(model, input);
  const corpus = await openData(context.files, input, model.target);
  const labels = corpus.labels(model.target);
  const rows = range(corpus.rowCount).filter((row) => !input.unlabelledOnly || labels[row] === '');
  const { storedContours, band } = model;
  const reader = new FeatureReader(corpus, { ...input, storedContours, band }, context);
  const { scored, skipped } = await scoreRows(model, reader, rows, context);

  const predictions = scored.map((own) => ({ ...decide(own, model, input), key: corpus.keyCells(own.row) }));
  if (input.like !== undefined) {
    predictions.sort((a, b) => (b.likeness ?? b.confidence) - (a.likeness ?? a.confidence));
  }
  return {
    target: model.target,
    keyColumns: corpus.keyColumns,
    predictions,
    skipped,
    notes: reader.notes(model),
  };
}

function assertAnswerable(
  { method, labels, rejectBelow }: SavedModel,
  { model, reject, like }: PredictInput,
): void {
  if (reject && rejectBelow === undefined) {
    throw new InputError(
      `Only Gaussian mixtures can reject unknown voices, and the method of ${model.path} is “${methodTitles[method]}”.`,
      { commandLine: `Only a gmm can reject unknown voices, and the method of ${model.path} is ${method}.` },
    );
  }
  if (like !== undefined && !labels.includes(like)) {
    throw new InputError(`${model.path} has no label "${like}". It has: ${labels.slice(0, 20).join(', ')}.`);
  }
}

function decide({ row, scores, background }: RowScores, model: SavedModel, { like, reject }: PredictInput) {
  const chosen = like === undefined ? maxIndex(scores) : model.labels.indexOf(like);
  const likeness = likenessTo(scores, chosen);
  const likelihoods =
    background === undefined ? {} : { logLikelihood: background + scores[chosen], likeness };
  if (reject && likeness < (model.rejectBelow ?? -Infinity))
    return { row, label: '', confidence: NaN, ...likelihoods };
  const confidence = softmaxRows(matrixFromRows([scores]), model.sharpness).data[chosen];
  return { row, label: model.labels[chosen], confidence, ...likelihoods };
}
