import type { JobContext } from '../../base/job';
import type { CorpusSource } from '../../corpus/table/corpus';
import type { Proposal } from '../../corpus/labels/labels';
import type { TimeSpan } from '../../formats/praat/textgrid';
import { formatModel, modelOutput } from '../../learn/model';
import type { Skipped } from '../../speech/recording';
import { readSyllableSet, readSyllableCorpus, type Source } from './corpus';
import { readFolder } from './syllable-set';
import { guessTones, readModel, toneExamples, trainModel, type Guess } from './model';
import { toneColumns, toneKinds, type InputSettings, type ToneKind, type ToneMethod } from './settings';
import { copyWithTiers } from './tiers';

export interface TrainingReport {
  learnt: { kind: ToneKind; syllableCount: number; labels: string[] }[];
  skipped: Skipped[];
}

export interface LabelledSyllable extends TimeSpan, Partial<Record<ToneKind, Guess>> {
  file: string;
}

/** Saves a model at `out`. */
export async function trainTones(
  input: Source & { method?: ToneMethod; out: string },
  context: JobContext,
): Promise<TrainingReport> {
  await context.outputs.check([modelOutput(input.out)]);
  const syllableSet = await readSyllableSet(input, context);
  context.progress(0.7, 'Learning');
  const { model, madeFrom } = await trainModel(syllableSet, input.method ?? 'forest', context);
  const content = formatModel('accents', model, { seed: context.seed, madeFrom });
  await context.outputs.write([{ ...modelOutput(input.out), content }]);
  const learnt = toneExamples(syllableSet).map(({ kind, rows, targets }) => ({
    kind,
    syllableCount: rows.length,
    labels: targets.names,
  }));
  return { learnt, skipped: syllableSet.skipped };
}

/** Labels a folder with a saved model. Naming a tier in `inputs` sets aside all of the model's. `textGrids` is a folder for labelled copies. */
export async function predictTones(
  input: { folder: string; model: string; inputs?: InputSettings; textGrids?: string },
  context: JobContext,
): Promise<{ syllables: LabelledSyllable[]; skipped: Skipped[] }> {
  const model = await readModel(context.files, input.model);
  const { syllables: syllableTier, words, phones, speaker = model.inputs.speaker } = input.inputs ?? {};
  const namesTiers = (syllableTier ?? words ?? phones) !== undefined;
  const inputs = { ...(namesTiers ? {} : model.inputs), ...input.inputs, speaker };
  const syllableSet = await readFolder({ folder: input.folder, inputs: inputs }, context);
  context.progress(0.8, 'Labelling');
  const { accent, boundary } = await guessTones(model, syllableSet, context);
  const syllables = syllableSet.syllables.map(({ startSeconds, endSeconds }, index) => ({
    file: syllableSet.recordings[index].file,
    startSeconds,
    endSeconds,
    accent: accent?.[index],
    boundary: boundary?.[index],
  }));
  if (input.textGrids !== undefined) {
    const tiered = syllables.map((syllable, index) => ({
      ...syllable,
      source: syllableSet.recordings[index].source,
      accent: syllable.accent?.label ?? '',
      boundary: syllable.boundary?.label ?? '',
    }));
    await copyWithTiers(context, tiered, input.folder, input.textGrids);
  }
  return { syllables, skipped: syllableSet.skipped };
}

/** For the unlabelled rows of a corpus of syllables, from a saved model or else from its labelled rows. */
export async function proposeTones(
  input: { corpus: CorpusSource; model?: string; method?: ToneMethod },
  context: JobContext,
): Promise<{ sets: { column: string; proposals: Proposal[] }[]; skipped: Skipped[] }> {
  const saved = input.model === undefined ? undefined : await readModel(context.files, input.model);
  const { syllableSet, rows } = await readSyllableCorpus(input.corpus, context);
  context.progress(0.7, 'Learning');
  const model = saved ?? (await trainModel(syllableSet, input.method ?? 'forest', context)).model;
  const guesses = await guessTones(model, syllableSet, context);
  const sets = toneKinds.flatMap((kind) => {
    const proposals = guesses[kind]?.flatMap((guess, index) => {
      const row = rows[index];
      return row === undefined || syllableSet.tones[kind][index] !== '' ? [] : { row, ...guess };
    });
    return proposals ? { column: toneColumns[kind], proposals } : [];
  });
  return { sets, skipped: syllableSet.skipped };
}
