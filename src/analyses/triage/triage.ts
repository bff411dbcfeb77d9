import { groups, sum } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { rowCheckColumn } from '../../corpus/contours/checksum';
import { lengthOf } from '../../corpus/keys/stretches';
import type { RecordingFiles } from '../../corpus/recordings/list';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { roundTo } from '../../formats/numbers';
import type { SoundKind } from '../../signal/activity/activity';
import { speakingChannels } from '../../speech/channels';
import { openFolder } from '../../speech/folder';
import { readSpeech } from '../../speech/read';
import type { Recording, Skipped } from '../../speech/recording';
import { updateCorpus, type Row } from '../../speech/rows/update';
import { ruleInForce, speakerNamer } from '../../speech/speakers/rule';
import { readTurnsAndTiers, speakerChanges } from '../../speech/speakers/turns';
import { scoreColumns } from './columns';
import { followRenames } from './comparisons';
import { EarlierSegments } from './earlier';
import { durationTask } from './piece';
import { triageRecordings, type ModelChoice, type Triaged } from './recording';
import { segmentRows, segmentUnits } from './rows';
import { recordScoringModel, scoredByCell } from './scored-by';

export interface TriageInput extends ModelChoice {
  folder: string;
  out: string;
  /** A pattern, `one` or `each`. Default: as in the corpus's last run, or else guessed. */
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
  skipped: Skipped[];
  /** What was guessed or changed, a sentence each. */
  notes: string[];
}

const soundKinds = ['speech', 'music', 'noise', 'silence'] as const;
const topCount = 10;

/** Writes a corpus of the speech in a folder, or brings one up to date. */
export async function triageFolder(input: TriageInput, context: JobContext): Promise<TriageReport> {
  const { files } = context;
  const { out, shard } = input;
  const folder = await openFolder(files, {
    folder: input.folder,
    corpus: { path: out },
    select: shard && ((listed) => shardOf(listed, shard)),
  });
  if (!folder.listed.some(({ audio }) => audio))
    throw new InputError(`There are no recordings in ${input.folder}.`);
  const earlier = await EarlierSegments.read(files, folder.rows);
  const speakers = { given: input.speaker, stored: folder.settings.speaker };
  const speaker = ruleInForce(speakers);
  // A bad pattern is refused before the long work.
  if (speaker) speakerNamer(speaker);

  const recordings = folder.recordings.filter(
    (found): found is Recording & { audio: string } => !!found.audio,
  );
  const turns = await readTurnsAndTiers(files, folder);
  const scoredBy = scoredByCell(out, input.model);
  const outlines = await Promise.all(recordings.map(({ audio }) => context.pool.run(durationTask, audio)));
  const sources = recordings.flatMap((recording, at) => {
    const outline = outlines[at];
    const channels = 'reason' in outline ? [] : speakingChannels(outline.channels, speaker);
    const cuts = channels.length > 0 ? [] : speakerChanges(turns.get(recording) ?? []);
    const source = { recording, path: recording.audio, outline, cuts };
    return (channels.length > 0 ? channels : [undefined]).map((channel) => ({ ...source, channel }));
  });
  const results = await triageRecordings(sources, input, context, (triaged, at) => {
    const { recording, channel } = sources[at];
    const units = segmentUnits(triaged, recording, scoredBy).map((unit) => ({ ...unit, channel }));
    return { recording, units, ...summarise(triaged, recording) };
  });
  const skipped = results.flatMap((result) => result.skipped);
  if (results.length > 0 && results.every(({ isUnreadable }) => isUnreadable))
    throw new InputError(`No recording in ${input.folder} can be read. ${skipped[0].reason}`);

  // A short recording without a segment still counts towards its speaker's reference, as it does elsewhere.
  const plans = groups(results, ({ recording }) => recording).flatMap(([recording, own]) => {
    const units = own.flatMap((result) => result.units);
    if (units.length === 0 && own[0].isShort) return [];
    return { recording, units: earlier?.match(recording, units) ?? units, turns: turns.get(recording) };
  });
  const speech = await readSpeech(folder, plans, { speakers, isolatesRecordings: !!shard }, context);
  const rows = await segmentRows(speech, earlier);
  const failed = new Set(
    [...speech.skipped, ...results.flatMap(({ problems }) => problems)].map(({ file }) => file),
  );
  const changes = await updateCorpus(files, folder, rows, {
    columns: [...scoreColumns, 'label', speakerColumn, 'f0_ref', 'dur', 'f0', rowCheckColumn],
    hasStretches: true,
    settings: { speaker },
    owns: [...scoreColumns, rowCheckColumn],
    stale: (row) =>
      earlier?.isUntouched(row) && !failed.has(folder.rows?.recordingOf(row)?.file ?? '') ? 'remove' : [],
  });
  if (folder.rows) await followRenames(files, folder.rows);
  await recordScoringModel(files, out, input.model);

  const totals = soundKinds.map((kind) => [
    kind,
    roundTo(
      sum(results, ({ seconds }) => seconds[kind]),
      2,
    ),
  ]);
  return {
    recordingCount: recordings.length,
    segmentCount: rows.length,
    noisyCount: rows.filter(({ cells }) => cells.noisy === 'yes').length,
    seconds: Object.fromEntries(totals) as TriageReport['seconds'],
    top: mostExcited(rows),
    skipped: [...skipped, ...speech.skipped],
    notes: [...speech.notes, ...changes],
  };
}

function shardOf(listed: RecordingFiles[], { index, count }: NonNullable<TriageInput['shard']>) {
  return listed.filter(({ audio }) => audio).filter((_, place) => (place + 1) % count === index % count);
}

function summarise({ activity, problems, segments, isShort }: Triaged, { file }: Recording) {
  const secondsOf = (kind: SoundKind): number =>
    sum(activity, (run) => (run.kind === kind ? lengthOf(run) : 0));
  const failures = Array.from(new Set(problems), (reason) => ({ file, reason }));
  return {
    isShort,
    seconds: Object.fromEntries(soundKinds.map((kind) => [kind, secondsOf(kind)])),
    problems: failures,
    skipped:
      failures.length > 0 || segments.length > 0 ? failures : [{ file, reason: 'No speech was found.' }],
    isUnreadable: problems.length > 0 && activity.length === 0,
  };
}

function mostExcited(rows: readonly Row[]): TriageReport['top'] {
  return rows
    .filter(({ cells }) => cells.arousal !== '')
    .map(({ part, cells }) => ({
      file: part.recording.file,
      peakSeconds: Number(cells.peak_start),
      arousal: Number(cells.arousal),
    }))
    .sort((a, b) => b.arousal - a.arousal)
    .slice(0, topCount);
}
