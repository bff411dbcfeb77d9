// Which examples are tested together, so that a score tells how a model does on voices that are new to it.
import { groups, range } from 'd3-array';
import { counted } from '../../base/display-text';
import type { Corpus } from '../../corpus/table/corpus';
import type { RowSpeakers } from '../../speech/speakers/of-corpus';
import { groupFolds, stratifiedFolds, type Fold } from './folds';

/** Examples that are alike for another reason than their labels, such as those of one speaker. */
export interface Grouping {
  /** For the user: a column, or what it stands for. */
  name: string;
  /** One for each example. Those with none are one group, as they may be one voice. */
  groups: readonly string[];
}

export interface HoldOut {
  /** Undefined if examples are held out singly. */
  by?: Grouping;
  folds: Fold[];
}

export interface HoldOutOptions {
  /** Each example's class, to deal single examples evenly. */
  classes: ArrayLike<number>;
  seed: number;
  /** At most this many. */
  folds?: number;
  /** The default for groups. */
  mostGroupFolds?: number;
}

const defaultFolds = 5;
const speakersNamed = 5;

/** Holds out by the first of `groupings` that has two groups, or else example by example. */
export function planHoldOut(
  groupings: readonly Grouping[],
  { classes, seed, folds, mostGroupFolds = defaultFolds }: HoldOutOptions,
): HoldOut {
  const by = groupings.find(canHoldOut);
  if (by) return { by, folds: groupFolds(by.groups, folds ?? mostGroupFolds) };
  return { folds: stratifiedFolds(classes, folds ?? defaultFolds, seed) };
}

export function canHoldOut({ groups }: Grouping): boolean {
  return groups.some((name) => name !== groups[0]);
}

/** A stray space must not put one speaker on both sides of a test. */
export function groupingBy(corpus: Corpus, column: string, rows: readonly number[]): Grouping {
  corpus.table.require(column);
  const cells = corpus.texts(column);
  return { name: column, groups: rows.map((row) => cells[row].trim().normalize()) };
}

/** Named by the column that tells the speakers, if one does. */
export function bySpeaker({ column, names }: RowSpeakers, rows: readonly number[]): Grouping {
  return { name: column ?? 'speaker', groups: rows.map((row) => names[row]) };
}

/** Empty unless the speakers were told by the names of the recordings. */
export function describeSpeakers({ rule, names }: RowSpeakers): string[] {
  const found = [...new Set(names)].filter(Boolean);
  if (rule === undefined || found.length === 0) return [];
  const some = found.slice(0, speakersNamed).join(', ') + (found.length > speakersNamed ? ', …' : '');
  return [`The names of the recordings give ${counted(found.length, 'speaker')}: ${some}.`];
}

/** Parts of one recording share a voice and a room. Empty if each row has a recording of its own. */
export function byRecording({ files }: Corpus, rows: readonly number[]): Grouping[] {
  const recordings = rows.map((row) => files[row]);
  return new Set(recordings).size < rows.length ? [{ name: 'file', groups: recordings }] : [];
}

/** Whether most classes occur in more than one group. If not, holding a group out holds its class out. */
export function areShared(classes: ArrayLike<number>, groupOf: readonly string[]): boolean {
  const members = groups(range(classes.length), (at) => classes[at]).map(([, own]) => own);
  return (
    members.filter((own) => own.some((at) => groupOf[at] !== groupOf[own[0]])).length > members.length / 2
  );
}

/** `by` is the name of a grouping. */
export function describeHoldOut(foldCount: number, by: string | undefined, example = 'row'): string {
  return by === undefined
    ? `Tested in ${foldCount} folds of ${example}s. Expect less on speakers or recordings unlike the labelled ones.`
    : `Tested in ${foldCount} folds, each ${example} by a model that had no ${example} with its ${by}.`;
}
