import { rollup, sort } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { contourCheck, contourCheckColumn, recordingCheckColumn } from '../../corpus/contours/checksum';
import { renameOnMaps } from '../../corpus/maps/rename-rows';
import { textGridFolder } from '../../corpus/recordings/sources';
import { saveCorpusSettings, storedPath, type CorpusSettings } from '../../corpus/settings/settings';
import { channelColumn, loadCorpus } from '../../corpus/table/corpus';
import { applyEdits, type CellEdit, type NewRow } from '../../corpus/table/edits';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { formatTable } from '../../formats/csv/write';
import { correctionsColumn } from '../../signal/pitch/corrections';
import type { SpeechFolder } from '../folder';
import type { Part } from '../read';
import type { Unit } from '../units';
import type { LinkedRows } from './linked-rows';
import { rebase } from './rebase';
import { Renewal, type RowPolicy } from './renewal';
import { describeUpdate } from './report';

/** What an analysis makes of a unit. */
export interface Row {
  part: Pick<Part, 'recording' | 'speaker'> & Partial<Pick<Part, 'restated'>>;
  unit: Unit;
  /** By column, without the key, the speaker and the checksums. */
  cells: Readonly<Record<string, string | undefined>>;
}

export interface Update extends RowPolicy {
  /** The columns of a new corpus that follow the key, in order. */
  columns: readonly string[];
  /** Stored for the corpus, together with its folder. */
  settings: CorpusSettings;
  /** Whether a new corpus is keyed by times even if no row has any. */
  hasStretches?: boolean;
}

/** There from the start, or the first correction would change every line. */
const lastColumns = [correctionsColumn, contourCheckColumn, recordingCheckColumn];

/** What a deleted corpus of the same name may have left in the settings, and would be false of a new one. */
const forgotten: CorpusSettings = Object.fromEntries(
  ['pitchUnit', 'speaker', 'tiers', 'extract', 'accents', 'tones', 'context'].map((key) => [key, undefined]),
);

/**
 * Writes the folder's corpus or, if it has one, splices the rows into it: see `Renewal` for what is replaced.
 * Edits that were saved since the folder was opened are kept. Gives what changed, a sentence each.
 */
export async function updateCorpus(
  files: Files,
  folder: SpeechFolder,
  made: readonly Row[],
  update: Update,
): Promise<string[]> {
  const { corpusPath: path, rows: earlier } = folder;
  if (path === undefined) throw new Error('The folder was opened without a corpus.');
  const rows = inOrder(made);
  const hasStretches = update.hasStretches ?? rows.some(({ unit }) => unit.stretch);
  const keyColumns = [
    'file',
    ...(hasStretches ? ['start', 'end'] : []),
    ...(rows.some(({ unit }) => unit.channel) ? [channelColumn] : []),
  ];
  const columns = [...new Set([...keyColumns, ...update.columns, ...lastColumns])];
  const renewed = earlier && renew(earlier, rows, update, columns);
  await files.update(path, async (bytes, write) => {
    if (!renewed !== !bytes?.length)
      throw new InputError(`${path} was made or deleted during the run, so it was left as it is. Run again.`);
    if (!renewed) {
      const table = rows
        .map((row) => cellsOf(row, update))
        .map((cells) => columns.map((name) => cells[name]));
      return write(formatTable(columns, table));
    }
    const current = await loadCorpus(files, { path, bytes });
    await write(applyEdits(current.table, rebase(renewed.edits, earlier.corpus, current)));
  });
  if (earlier) await renameOnMaps(files, earlier.corpus, newNames(renewed?.edits.cells ?? []));
  await saveCorpusSettings(files, path, {
    audio: storedPath(path, folder.path),
    textGrids: textGridFolder(folder.path, folder.listed),
    pitchFiles:
      new Set(rows.flatMap(({ part: { recording } }) => recording.pitch ?? recording.pitchTier ?? [])).size ||
      undefined,
    ...(!earlier && forgotten),
    ...update.settings,
  });
  return renewed?.notes ?? [];
}

function renew(earlier: LinkedRows, rows: readonly Row[], policy: RowPolicy, columns: readonly string[]) {
  const renewal = new Renewal(earlier, policy, columns);
  const addRows: NewRow[] = [];
  let after = -1;
  for (const row of rows) {
    const cells = cellsOf(row, policy);
    if (row.unit.row !== undefined) renewal.renew((after = row.unit.row), cells);
    else
      addRows.push({ after, values: Object.fromEntries(columns.map((name) => [name, cells[name] ?? ''])) });
  }
  renewal.finish(new Set(rows.map(({ part }) => part.recording)));
  return {
    edits: { cells: renewal.cells, removeRows: renewal.removed, addRows, addColumns: lastColumns },
    notes: describeUpdate(addRows.length, renewal.changes),
  };
}

function newNames(cells: readonly CellEdit[]): Map<number, string> {
  return new Map(cells.filter(({ column }) => column === 'file').map(({ row, value }) => [row, value]));
}

/** By time within each recording, whoever speaks. */
function inOrder(rows: readonly Row[]): Row[] {
  const byTime = (own: Row[]) => sort(own, ({ unit }) => unit.stretch?.startSeconds ?? 0);
  return [...rollup(rows, byTime, ({ part }) => part.recording.file).values()].flat();
}

function cellsOf({ part, unit, cells }: Row, { textColumn }: RowPolicy): Row['cells'] {
  return {
    ...cells,
    file: part.recording.file,
    ...(unit.stretch && { start: String(unit.stretch.startSeconds), end: String(unit.stretch.endSeconds) }),
    ...(unit.channel && { [channelColumn]: String(unit.channel) }),
    ...(textColumn && { [textColumn]: unit.text }),
    [speakerColumn]: part.speaker,
    [correctionsColumn]: part.restated?.get(unit.row ?? -1),
    [contourCheckColumn]: cells.f0 && contourCheck(cells.f0),
    [recordingCheckColumn]: part.recording.checks[0],
  };
}
