import { dirname, resolve } from 'node:path';
import { sort } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { creakColumn } from '../../corpus/contours/creak';
import { openFolder, type SpeechFolder } from '../../speech/folder';
import { readSpeech } from '../../speech/read';
import { hasPitch, type Recording, type Skipped } from '../../speech/recording';
import { contourColumns, type RowPolicy } from '../../speech/rows/renewal';
import { checkTiers } from '../../speech/rows/tiers';
import { updateCorpus } from '../../speech/rows/update';
import { planRecordings, type Unit } from '../../speech/units';
import { Meta } from './meta';
import { resolveSettings, type ExtractInput } from './settings';
import { planRecording } from './plan';
import { assertUpdatable, isSamplingNew } from './refusals';
import { describeCreak, sampleRows } from './rows';

export interface ExtractReport {
  recordingCount: number;
  /** The rows that have a contour from this run. If there are none, nothing was written. */
  rowCount: number;
  skipped: Skipped[];
  /** What was guessed, changed or could not be joined, a sentence each. */
  notes: string[];
}

/** Writes a corpus and its settings, or brings them up to date. Writes nothing if there would be no row. */
export async function extract(input: ExtractInput, context: JobContext): Promise<ExtractReport> {
  const { files } = context;
  const folder = await openFolder(files, { folder: input.folder, corpus: { path: input.out } });
  if (folder.listed.length === 0)
    throw new InputError(`${input.folder} has no recordings, Pitch files or PitchTiers.`);
  const earlier = folder.settings.extract;
  const settings = resolveSettings(input, earlier);
  assertUpdatable(folder, settings, input.force);
  const meta = settings.meta
    ? await Meta.read(files, resolve(dirname(input.out), settings.meta), folder.listed)
    : undefined;
  const isMetaNew = settings.meta !== earlier?.meta;
  // A table that is newly given and names the speakers takes over from an earlier pattern.
  if (isMetaNew && meta?.columnNames.includes(speakerColumn) && !input.settings?.speaker)
    settings.speaker = undefined;

  const textColumn = settings.unit === 'utterance' ? undefined : settings.unit;
  const { plans, skipped } = await planRecordings(
    folder.recordings,
    (recording) =>
      planRecording(files, recording, { settings, meta, listed: listedUnits(folder, recording) }),
    context,
  );
  const tiers =
    textColumn && checkTiers(folder, plans, { textColumn, isChoiceNew: settings.tier !== earlier?.tier });
  const speakers = { given: settings.speaker ?? '', stored: earlier?.speaker, isListNew: isMetaNew };
  const speech = await readSpeech(folder, plans, { speakers, textColumn }, context);
  const rows = await sampleRows(speech, settings);
  const report = {
    recordingCount: folder.recordings.filter(hasPitch).length,
    rowCount: rows.length,
    skipped: sort([...skipped, ...speech.skipped], ({ file }) => file),
  };
  if (rows.length === 0) return { ...report, notes: [] };

  const joined = meta?.columnNames ?? [];
  const changes = await updateCorpus(files, folder, rows, {
    columns: [
      ...(textColumn ? [textColumn] : []),
      ...['info', 'label', speakerColumn, ...joined, 'f0_ref', 'f0', 'dur'],
      ...(rows.some(({ cells }) => cells.intensity !== '') ? ['intensity'] : []),
      ...(rows.some(({ cells }) => cells[creakColumn] !== '') ? [creakColumn] : []),
    ],
    settings: { extract: settings, tiers },
    textColumn,
    ...joinPolicy(
      folder,
      joined.filter((name) => name !== speakerColumn && name !== textColumn),
      isMetaNew,
    ),
    owns: [creakColumn],
    replacesTypedContours: input.force,
    // Contours that were sampled in the old way cannot share a map with the new ones.
    stale: (row) =>
      isSamplingNew(settings, earlier) && folder.rows?.recordingOf(row)
        ? contourColumns.filter((column) => column !== 'f0_ref')
        : [],
  });
  const unjoined = meta?.notes(rows.map(({ part }) => part.recording)) ?? [];
  return { ...report, notes: [...speech.notes, ...describeCreak(rows), ...changes, ...unjoined] };
}

/** The rows of a corpus are the utterances if they have times, or if it is a list that has no contours yet. */
function listedUnits({ rows }: SpeechFolder, recording: Recording): Unit[] | undefined {
  if (!rows || rows.corpus.rowCount === 0) return undefined;
  const { corpus } = rows;
  if (!corpus.hasStretches && corpus.table.find('f0') >= 0) return undefined;
  return rows.rowsOf(recording).map((row) => ({ row, stretch: corpus.stretch(row) }));
}

/** An empty label is filled only from a table that is new, because it may have been cleared on purpose. */
function joinPolicy({ rows }: SpeechFolder, columns: string[], isMetaNew: boolean): RowPolicy {
  const mayFill = (column: string) =>
    column !== 'label' || isMetaNew || rows?.corpus.table.find(column) === -1;
  return { fills: columns.filter(mayFill), compares: columns.filter((column) => !mayFill(column)) };
}
