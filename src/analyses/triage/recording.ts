import { range, sum } from 'd3-array';
import type { Failure } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { ModelAccess } from '../../base/pretrained';
import { appendActivity, type Activity } from '../../signal/activity/activity';
import { pieceSeconds } from '../../signal/pitch/pieces';
import { wav2vec2Identity } from '../../signal/wav2vec2';
import { prepareFeatures } from './features';
import { readModel, recipeFor } from './model';
import { countPieces, durationTask, pieceTask, type Outline, type Piece } from './piece';
import { ruleFor } from './rule';
import type { Scoring, Segment } from './segment';

export interface ModelChoice extends ModelAccess {
  /** The file of a trained model. Without one, the rule scores. */
  model?: string;
}

export interface Triaged {
  durationSeconds: number;
  /** In order. A part that could not be read is missing. */
  activity: Activity[];
  segments: Segment[];
  /** Whether the pitch tracker takes it in one piece. */
  isShort: boolean;
  problems: string[];
}

export async function loadScoring(
  { model: path, modelFolder, allowDownload }: ModelChoice,
  context: JobContext,
): Promise<Scoring> {
  const access = { modelFolder, allowDownload };
  const model = path === undefined ? undefined : await readModel(context.files, path);
  if (model) await prepareFeatures(recipeFor(model, access), context);
  return { model, ...access };
}

/** Triages the recordings, and keeps of each only what `reduce` makes of it. */
export async function triageRecordings<Result>(
  sources: readonly {
    path: string;
    channel?: number;
    cuts?: readonly number[];
    outline?: Outline | Failure;
  }[],
  choice: ModelChoice,
  context: JobContext,
  reduce: (triaged: Triaged, index: number) => Result,
): Promise<Result[]> {
  const scoring = await loadScoring(choice, context);
  const isPretrained = scoring.model && recipeFor(scoring.model, {}).features === 'wav2vec2';
  const modelStamp = choice.model && [
    await context.files.contentHash(choice.model),
    isPretrained && (await wav2vec2Identity(context.files, choice)),
  ];
  const lengths = await Promise.all(
    sources.map(async ({ path, outline }) => outline ?? context.pool.run(durationTask, path)),
  );
  const totalSeconds = sum(lengths, (length) => ('reason' in length ? 0 : length.durationSeconds));
  let doneSeconds = 0;

  return Promise.all(
    sources.map(async ({ path, channel, cuts = [] }, index) => {
      const length = lengths[index];
      const durationSeconds = 'reason' in length ? 0 : length.durationSeconds;
      const count = countPieces(durationSeconds);
      const pieces = range(count).map(async (piece) => {
        const result =
          'reason' in length
            ? length
            : await context.pool.run(pieceTask, { path, channel, piece, cuts, scoring, modelStamp });
        doneSeconds += durationSeconds / count;
        context.progress(
          doneSeconds / (totalSeconds || 1),
          `${(doneSeconds / 3600).toFixed(1)} of ${(totalSeconds / 3600).toFixed(1)} hours`,
        );
        return result;
      });
      const triaged = joinPieces(await Promise.all(pieces), durationSeconds);
      if (!scoring.model) scoreByRule(triaged.segments);
      return reduce(triaged, index);
    }),
  );
}

function joinPieces(pieces: readonly (Piece | Failure)[], durationSeconds: number): Triaged {
  const triaged: Triaged = {
    durationSeconds,
    isShort: durationSeconds <= pieceSeconds,
    activity: [],
    segments: [],
    problems: [],
  };
  let isAfterGap = false;
  for (const piece of pieces) {
    if ('reason' in piece) triaged.problems.push(piece.reason);
    else {
      for (const [index, run] of piece.activity.entries()) {
        if (isAfterGap && index === 0) triaged.activity.push(run);
        else appendActivity(triaged.activity, run);
      }
      triaged.segments.push(...piece.segments);
    }
    isAfterGap = 'reason' in piece;
  }
  return triaged;
}

function scoreByRule(segments: readonly Segment[]): void {
  const windows = segments.flatMap((segment) => segment.windows);
  const wholes = segments.flatMap(({ whole }) => whole ?? []);
  const rule = ruleFor(
    windows.map(({ effort }) => effort),
    sum(wholes, ({ effort }) => effort.voicedSeconds),
  );
  for (const measured of [...windows, ...wholes]) measured.arousal = rule(measured.effort);
}
