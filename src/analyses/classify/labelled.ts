import { groups, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { optionError, type Settled } from '../../base/options';
import { contourColumnNames } from '../../corpus/table/corpus';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { foldName } from '../../formats/fold-name';
import { countClasses, encodeLabels, type Targets } from '../../learn/classifier';
import {
  areShared,
  byRecording,
  bySpeaker,
  canHoldOut,
  describeSpeakers,
  groupingBy,
  type Grouping,
} from '../../learn/evaluation/hold-out';
import { readBaselines } from './baselines';
import { FeatureReader } from './features';
import type { Example } from './fit';
import { methods } from './methods';
import { candidateMethods, type MethodName } from './names';
import { learningOptions } from './options';
import { openData, type DataSource } from './source';

export type LearningInput = DataSource & Settled<typeof learningOptions>;

export interface Candidate {
  method: MethodName;
  /** One for each labelled row; undefined where this method cannot use it. */
  examples: (Example | undefined)[];
}

export interface Labelled {
  reader: FeatureReader;
  rows: number[];
  targets: Targets & { names: string[] };
  candidates: Candidate[];
  /** What may be held out together, the best first. */
  groupings: Grouping[];
  /** What the user should know about the labels, a sentence each. */
  notes: string[];
}

/** The share of a job's time that goes to measuring the sound. */
export const measuringShare = 0.3;
const mostLabels = 1000;
const mostRows = 100_000;
/** Conceptors take a second for every ten labels, and are no method for so many. */
const mostLabelsForEveryMethod = 50;

export async function readLabelled(input: LearningInput, context: JobContext): Promise<Labelled> {
  const corpus = await openData(context.files, input, input.target);
  corpus.table.require(input.target);
  const labels = corpus.labels(input.target);
  const rows = range(corpus.rowCount).filter((row) => labels[row] !== '');
  const targets = encodeLabels(rows.map((row) => labels[row]));
  assertLearnable(targets, `"${input.target}" in ${input.corpus.path}`);

  const storedContours = corpus.table.find(...contourColumnNames) >= 0;
  const reader = new FeatureReader(corpus, { ...input, storedContours }, context);
  const found = await reader.speakers();
  const voices = bySpeaker(found, rows);
  const speakers = voices.groups;
  const groupingOf = (column: string): Grouping =>
    foldName(column) === speakerColumn ? voices : groupingBy(corpus, column, rows);
  const asked = input.group === undefined ? undefined : groupingOf(input.group);
  if (asked && !canHoldOut(asked))
    throw new InputError(
      `Holding out by "${asked.name}" needs labelled rows with at least two different values there.`,
    );
  const groupings = asked
    ? [asked]
    : [voices, ...byRecording(corpus, rows)].filter(({ groups }) => areShared(targets.classes, groups));

  const names = methodsToTry(input, targets, speakers.some(Boolean) ? speakers : (asked?.groups ?? speakers));
  const features = await reader.features(
    names.map((name) => methods[name].features),
    rows,
    {
      settlesBand: true,
      onProgress: (fraction) => context.progress(measuringShare * fraction, 'Measuring the labelled rows'),
    },
  );

  const candidates: Candidate[] = [];
  for (const [index, method] of names.entries()) {
    if (new Set(targets.classes.filter((_, at) => features[index][at])).size < 2) continue;
    const wantsBaselines = methods[method].usesBaselines && !input.absolute;
    const baselines = wantsBaselines
      ? await readBaselines(reader, methods[method].features, rows)
      : undefined;
    const examples = features[index].map(
      (own, at) => own && { features: own, speaker: speakers[at], baseline: baselines?.get(speakers[at]) },
    );
    candidates.push({ method, examples });
  }
  if (candidates.length === 0) {
    throw reader.refusal(
      'Fewer than two labels have a row to learn from.',
      rows.filter((_, at) => !features[0][at]),
    );
  }
  const notes = [...describeSpeakers(found), ...notesOn(targets), ...reader.notes()];
  return { reader, rows, targets, candidates, groupings, notes };
}

function methodsToTry(
  { method }: LearningInput,
  targets: Targets,
  speakers: readonly string[],
): MethodName[] {
  const automatic =
    targets.classCount > mostLabelsForEveryMethod ? candidateMethods.slice(0, 1) : candidateMethods;
  const isShared = areShared(targets.classes, speakers);
  return (method ? [method] : automatic).map((name) => (name === 'gmm' && isShared ? 'gmm-shared' : name));
}

function assertLearnable({ classes, classCount }: Targets, column: string): void {
  if (classCount < 2)
    throw optionError(
      (name) =>
        `${column} needs at least two different labels to learn from. Label some rows, or choose another with ${name(learningOptions.target)}.`,
    );
  if (classCount > mostLabels || classes.length > mostRows) {
    throw new InputError(
      `${column} has ${classCount} different labels on ${classes.length} rows. The limits are ${mostLabels} and ${mostRows}.`,
    );
  }
}

function notesOn(targets: Labelled['targets']): string[] {
  const quoted = (names: string[]): string =>
    names
      .slice(0, 5)
      .map((name) => `"${name}"`)
      .join(', ') + (names.length > 5 ? ', …' : '');
  const counts = countClasses(targets);
  const single = targets.names.filter((_, index) => counts[index] === 1);
  return [
    ...groups(targets.names, foldName)
      .filter(([, spellings]) => spellings.length > 1)
      .map(
        ([, spellings]) => `${quoted(spellings)} are spelt nearly alike, and are learnt as different labels.`,
      ),
    ...(single.length > 0
      ? [`A label on a single row cannot be recognised when that row is held out: ${quoted(single)}.`]
      : []),
  ];
}
