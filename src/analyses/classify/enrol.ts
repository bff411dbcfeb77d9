import { groups, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { hashOfParts } from '../../base/hash';
import { formatWeights } from '../../formats/weights';
import { enrol, type Gmm } from '../../learn/gmm/classifier';
import { formatModel, type ModelSource } from '../../learn/model';
import type { Skipped } from '../../learn/features/reader';
import { FeatureReader } from './features';
import { isMixture, methods } from './methods';
import { loadModel, type SavedModel } from './model';
import { openData, type DataSource } from './source';
import { methodTitles } from './names';

export interface EnrolInput extends DataSource {
  model: ModelSource;
  /** Default: the column that the model learnt. */
  target?: string;
}

/** Adds a mixture for each label that the model lacks. Those that it has stay exactly as they are. */
export async function enrolVoices(
  input: EnrolInput,
  context: JobContext,
): Promise<{ file: string; added: string[]; skipped: Skipped[]; notes: string[] }> {
  const model = await loadModel(context.files, input.model);
  if (!isMixture(model.method)) {
    throw new InputError(
      `Only Gaussian mixtures can enrol further labels, and the method of ${input.model.path} is “${methodTitles[model.method]}”.`,
      {
        commandLine: `Only a gmm can enrol further labels, and the method of ${input.model.path} is ${model.method}.`,
      },
    );
  }
  const { target = model.target } = input;
  const corpus = await openData(context.files, input, target);
  corpus.table.require(target);
  const labels = corpus.labels(target);
  const rows = range(corpus.rowCount).filter(
    (row) => labels[row] !== '' && !model.labels.includes(labels[row]),
  );

  const reader = new FeatureReader(corpus, { storedContours: false, band: model.band }, context);
  const [cepstra] = await reader.features([methods[model.method].features], rows, {
    onProgress: (fraction) => context.progress(fraction, 'Measuring the sound'),
  });
  const unusable = rows.filter((_, at) => !cepstra[at]);
  const voices = groups(
    cepstra.flatMap((frames, at) => (frames ? { frames, label: labels[rows[at]] } : [])),
    ({ label }) => label,
  );
  if (voices.length === 0) throw reader.refusal(`"${target}" has no new label to enrol.`, unusable);

  const added = voices.map(([label]) => label);
  const absolute = voices.reduce(
    (gmm, [, own]) =>
      enrol(
        gmm,
        own.map(({ frames }) => frames),
        context.seed,
      ),
    model.absolute as Gmm,
  );
  const enlarged: SavedModel = { ...model, labels: [...model.labels, ...added], absolute };
  const madeFrom = hashOfParts([
    formatWeights(model),
    ...voices.flatMap(([label, own]) => [label, ...own.map(({ frames }) => frames.data)]),
  ]);
  const file = formatModel('classifier', enlarged, { seed: context.seed, madeFrom });
  return { file, added, skipped: reader.skipped(unusable), notes: reader.notes(model) };
}
