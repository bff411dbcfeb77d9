import { greatest, group, mean } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { encodeLabels, selectTargets } from '../../learn/classifier';
import { predictEnsemble } from '../../learn/ensemble';
import { outOfFold } from '../../learn/evaluation/folds';
import { canHoldOut, planHoldOut } from '../../learn/evaluation/hold-out';
import { evaluate, type Evaluation } from '../../learn/evaluation/scores';
import { selectRows } from '../../numeric/matrix';
import type { Skipped } from '../../speech/recording';
import { readSyllableSet, type Source } from './corpus';
import { syllableFeatures } from './features';
import type { SyllableSet } from './syllable-set';
import type { MeasuredSyllable } from './measures';
import { commonTags, guessesOf, learnTones, toneExamples, type Guess, type ToneExamples } from './model';
import { noTone, type Split, type ToneKind, type ToneMethod } from './settings';

export interface ToneEvaluation {
  kind: ToneKind;
  syllables: Evaluation;
  /** Of accents, in a corpus that marks stress. */
  stressed?: Evaluation;
  words: Evaluation;
  /** Each feature's share of the forests' gain, largest first. */
  importances: { feature: string; share: number }[];
}

export interface AccentsEvaluation {
  /** What was left out of training, a fold at a time. */
  split: Split;
  kinds: ToneEvaluation[];
  skipped: Skipped[];
}

/** A labelled syllable, and the guess of a model that did not see it. */
export interface Trial extends Guess {
  row: number;
  truth: string;
  syllable: MeasuredSyllable;
}

const mostGroupFolds = 12;
/** One forest fills the pool, so a second fold only covers the work between forests. */
const foldsAtOnce = 2;

/** Leaves out speakers, or sentences if there is one speaker or one for each recording. */
export async function evaluateTones(
  input: Source & { method?: ToneMethod; split?: Split },
  context: JobContext,
): Promise<AccentsEvaluation> {
  const syllableSet = await readSyllableSet(input, context);
  const speakers = new Set(syllableSet.recordings.map(({ speaker }) => speaker));
  const fileCount = new Set(syllableSet.recordings.map(({ file }) => file)).size;
  const split = input.split ?? (speakers.size > 1 && speakers.size < fileCount ? 'speaker' : 'sentence');
  const kinds: ToneEvaluation[] = [];
  for (const examples of toneExamples(syllableSet)) {
    const { trials, importances } = await crossValidate(syllableSet, examples, { ...input, split }, context);
    kinds.push({ kind: examples.kind, ...scoreTrials(examples.kind, trials), importances });
  }
  return { split, kinds, skipped: syllableSet.skipped };
}

export async function crossValidate(
  syllableSet: SyllableSet,
  { kind, rows, targets }: ToneExamples,
  { split, method = 'forest' }: { split: Split; method?: ToneMethod },
  context: JobContext,
): Promise<{ trials: Trial[]; importances: ToneEvaluation['importances'] }> {
  const grouping = { name: split, groups: rows.map((row) => syllableSet.recordings[row][split] ?? '') };
  if (!canHoldOut(grouping)) {
    throw new InputError(`Leaving a ${split} out needs ${kind} labels on at least two ${split}s.`);
  }
  const { names, values } = syllableFeatures(syllableSet.syllables, commonTags(syllableSet));
  const featuresOf = (examples: number[]) =>
    selectRows(
      values,
      examples.map((example) => rows[example]),
    );
  const shares: number[][] = [];
  const chances = await outOfFold(
    planHoldOut([grouping], { classes: targets.classes, seed: context.seed, mostGroupFolds }).folds,
    async ({ train, test }, fold) => {
      const trained = await learnTones(featuresOf(train), selectTargets(targets, train), method, context);
      shares[fold] = trained.importances;
      return predictEnsemble(trained.model, featuresOf(test), context);
    },
    (fraction) => context.progress(0.7 + 0.15 * (fraction + Number(kind === 'boundary')), 'Testing'),
    foldsAtOnce,
  );
  return {
    trials: guessesOf(chances, targets.names).map((guess, example) => {
      const row = rows[example];
      return { ...guess, row, truth: syllableSet.tones[kind][row], syllable: syllableSet.syllables[row] };
    }),
    importances: names
      .map((feature, column) => ({ feature, share: mean(shares, (fold) => fold[column]) ?? 0 }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share),
  };
}

export function scoreTrials(
  kind: ToneKind,
  trials: readonly Trial[],
): Omit<ToneEvaluation, 'kind' | 'importances'> {
  const stressed = trials.filter(({ syllable }) => syllable.stress === 'primary');
  // A word has its first true tone, and the surest tone that was guessed on it.
  const words = Array.from(group(trials, ({ syllable }) => syllable.word).values(), (members) => ({
    truth: members.find(({ truth }) => truth !== noTone)?.truth ?? noTone,
    label:
      greatest(
        members.filter(({ label }) => label !== noTone),
        ({ confidence }) => confidence,
      )?.label ?? noTone,
  }));
  return {
    syllables: score(trials),
    stressed: kind === 'accent' && stressed.length > 0 ? score(stressed) : undefined,
    words: score(words),
  };
}

function score(pairs: readonly { truth: string; label: string }[]): Evaluation {
  const { names, classes } = encodeLabels([
    ...pairs.map(({ truth }) => truth),
    ...pairs.map(({ label }) => label),
  ]);
  return evaluate(names, classes.subarray(0, pairs.length), classes.subarray(pairs.length));
}
