import { sum } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { loadCorpus, rowKey, type Corpus } from '../../corpus/table/corpus';
import { applyEdits } from '../../corpus/table/edits';
import { listRecordings, speakerFinder } from '../../corpus/recordings/recording-index';
import { readCorpusSettings, saveCorpusSettings, storedPath } from '../../corpus/settings/settings';
import { lengthOf } from '../../corpus/keys/stretches';
import { formatTable } from '../../formats/csv/write';
import { roundTo } from '../../formats/numbers';
import type { SoundKind } from '../../signal/activity/activity';
import { contourCells } from '../../signal/sampling/cells';
import { numberCell, scoreCells, scoreColumns } from './columns';

import { triageRecordings, type ModelChoice, type Triaged } from './recording';
import { recordScoringModel, scoredByCell } from './scored-by';

export interface TriageInput extends ModelChoice {
  folder: string;
  out: string;
  /** A pattern that finds the speaker in a file's name. */
  speaker?: string;
  /** Takes every `count`th recording. */
  shard?: { index: number; count: number };
}

export interface TriageReport {
  recordingCount: number;
  segmentCount: number;
  noisyCount: number;
  seconds: Record<SoundKind, number>;
  /** The highest scores, each with the time of its peak. */
  top: { file: string; peakSeconds: number; arousal: number }[];
  /** Recordings that could not be read, wholly or in part, or that hold no speech. */
  skipped: { file: string; reason: string }[];
}

type Row = Record<string, string>;

const columns = ['file', 'start', 'end', ...scoreColumns, 'label', 'speaker', 'f0_ref', 'dur', 'f0'];
const topCount = 10;

/** Writes a corpus of the speech in a folder. In one that exists, it renews the scores and adds new rows. */
export async function triageFolder(input: TriageInput, context: JobContext): Promise<TriageReport> {
  const { folder, out, shard = { index: 1, count: 1 } } = input;
  const speakerOf = speakerFinder(input.speaker);
  const all = (await listRecordings(context.files, folder)).flatMap(({ file, audio }) =>
    audio ? { file, audio } : [],
  );
  if (all.length === 0) throw new InputError(`There are no recordings in ${folder}.`);
  const recordings = all.filter((_, place) => (place + 1) % shard.count === shard.index % shard.count);
  // Checked now so as to fail early, and read again at the end, since people may label it meanwhile.
  await loadEarlier(context.files, input);

  const scoredBy = scoredByCell(out, input.model);
  const results = await triageRecordings(
    recordings.map(({ audio }) => audio),
    input,
    context,
    (triaged, index) => {
      const { file } = recordings[index];
      const { activity, problems, segments } = triaged;
      const secondsOf = (kind: SoundKind): number =>
        sum(activity, (run) => (run.kind === kind ? lengthOf(run) : 0));
      const reasons =
        problems.length > 0 || segments.length > 0 ? [...new Set(problems)] : ['No speech was found.'];
      return {
        rows: rowsOf(triaged, { file, speaker: speakerOf(file) ?? '' }, scoredBy),
        seconds: {
          speech: secondsOf('speech'),
          music: secondsOf('music'),
          noise: secondsOf('noise'),
          silence: secondsOf('silence'),
        },
        skipped: reasons.map((reason) => ({ file, reason })),
        isUnreadable: problems.length > 0 && activity.length === 0,
      };
    },
  );
  const skipped = results.flatMap((result) => result.skipped);
  if (results.length > 0 && results.every(({ isUnreadable }) => isUnreadable)) {
    throw new InputError(`No recording in ${folder} can be read. ${skipped[0].reason}`);
  }

  const rows = results.flatMap((result) => result.rows);
  const earlier = await loadEarlier(context.files, input);
  await context.files.write(
    out,
    earlier
      ? renewed(earlier, rows)
      : formatTable(
          columns,
          rows.map((row) => columns.map((column) => row[column])),
        ),
  );
  await saveCorpusSettings(context.files, out, { audio: storedPath(out, folder) });
  await recordScoringModel(context.files, out, input.model);

  const total = (kind: SoundKind): number =>
    roundTo(
      sum(results, ({ seconds }) => seconds[kind]),
      2,
    );
  const scored = rows
    .filter((row) => row.arousal !== '')
    .sort((a, b) => Number(b.arousal) - Number(a.arousal));
  return {
    recordingCount: recordings.length,
    segmentCount: rows.length,
    noisyCount: rows.filter((row) => row.noisy === 'yes').length,
    seconds: {
      speech: total('speech'),
      music: total('music'),
      noise: total('noise'),
      silence: total('silence'),
    },
    top: scored
      .slice(0, topCount)
      .map((row) => ({ file: row.file, peakSeconds: Number(row.peak_start), arousal: Number(row.arousal) })),
    skipped,
  };
}

function rowsOf({ segments, referenceHz, durationSeconds }: Triaged, shared: Row, scoredBy: string): Row[] {
  const roundedHz = roundTo(referenceHz, 1);
  return segments.map((segment) => {
    const { f0, dur } = segment.contour ? contourCells(segment.contour, roundedHz) : { f0: '', dur: '' };
    return {
      ...shared,
      start: numberCell(segment.startSeconds, 2),
      end: numberCell(Math.min(segment.endSeconds, Math.floor(100 * durationSeconds) / 100), 2),
      ...scoreCells(segment, scoredBy),
      f0_ref: numberCell(roundedHz, 1),
      dur,
      f0,
    };
  });
}

async function loadEarlier(files: Files, { out, folder }: TriageInput): Promise<Corpus | undefined> {
  if (!(await files.stat(out))?.size) return undefined;
  const corpus = await loadCorpus(files, { path: out });
  if (!corpus.hasStretches || corpus.table.find('scored_by') < 0) {
    throw new InputError(`${out} exists, and triage did not make it. Write to another file.`);
  }
  const { audio } = await readCorpusSettings(files, out);
  if (corpus.rowCount > 0 && audio !== undefined && audio !== storedPath(out, folder)) {
    throw new InputError(
      `${out} holds the segments of another folder, ${audio}. Write to another file, or change "audio" in tunemap.json.`,
    );
  }
  return corpus;
}

/** Labels, contours and the user's own columns and rows stay as they are. */
function renewed(corpus: Corpus, rows: readonly Row[]): Uint8Array {
  const places = rows.map((row) =>
    corpus.rowOf(rowKey(row.file, { startSeconds: Number(row.start), endSeconds: Number(row.end) })),
  );
  return applyEdits(corpus.table, {
    cells: places.flatMap((row, index) =>
      row === undefined ? [] : scoreColumns.map((column) => ({ row, column, value: rows[index][column] })),
    ),
    addRows: rows.filter((_, index) => places[index] === undefined).map((values) => ({ values })),
  });
}
