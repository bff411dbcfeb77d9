// A corpus with a row for each syllable: how it is made and renewed, and how its labels are read back.
import { dirname, resolve } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { overStored } from '../../base/options';
import { asWritten } from '../../corpus/keys/stretches';
import { readCorpusSettings, settingsPath, storedPath } from '../../corpus/settings/settings';
import type { CorpusSource } from '../../corpus/table/corpus';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { roundTo } from '../../formats/numbers';
import { painteColumn, painteParameters } from '../../signal/painte/model';
import { openFolder } from '../../speech/folder';
import type { Skipped } from '../../speech/recording';
import type { LinkedRows } from '../../speech/rows/linked-rows';
import { checkTiers } from '../../speech/rows/tiers';
import { updateCorpus, type Row } from '../../speech/rows/update';
import { ruleInForce } from '../../speech/speakers/rule';
import { pitchCells } from './cells';
import {
  measureFolder,
  planSyllables,
  readFolder,
  syllableColumn,
  type FolderSource,
  type SyllableSet,
} from './syllable-set';
import type { MeasuredSyllable } from './measures';
import { inputSchema, labelSchema, toneColumns, toneKinds, type ToneKind } from './settings';

export type Source = FolderSource | { corpus: CorpusSource };

const painteColumns = [...painteParameters, 'before', 'after'] as const;

/** Writes the corpus, or brings it up to date. Settings that are left out are then as in its last run, and empty ones are cleared. */
export async function createSyllableCorpus(
  input: FolderSource & { out: string },
  context: JobContext,
): Promise<{ rowCount: number; skipped: Skipped[]; notes: string[] }> {
  const { files } = context;
  const folder = await openFolder(files, { folder: input.folder, corpus: { path: input.out } });
  if (folder.rows && folder.rows.corpus.table.find(painteColumn('b')) < 0)
    throw new InputError(`${input.out} exists, and is not a corpus of syllables. Choose another name.`);
  const stored = inputSchema.safeParse(folder.settings.accents).data ?? {};
  const storedLabels = labelSchema.safeParse(folder.settings.tones).data ?? {};
  const speaker = ruleInForce({ given: input.inputs.speaker, stored: stored.speaker });
  const inputs = overStored(stored, { ...input.inputs, speaker: speaker ?? '' });
  const labelMap = storedLabels.labelMap && resolve(dirname(input.out), storedLabels.labelMap);
  const labels = overStored({ ...storedLabels, labelMap }, input.labels ?? {});

  const planned = await planSyllables(folder, { inputs, labels }, context);
  const isChoiceNew = inputs.syllables !== stored.syllables || inputs.phones !== stored.phones;
  const tiers = checkTiers(folder, planned.plans, { textColumn: syllableColumn, isChoiceNew });
  const syllableSet = await measureFolder(
    folder,
    planned,
    { ...inputs, speaker: speaker ?? '', storedSpeaker: stored.speaker },
    context,
  );
  const toneCells = toneCellsOf(syllableSet, folder.rows);
  const rows = syllableSet.syllables.map((syllable, at): Row => ({
    ...syllableSet.places[at],
    cells: { ...cellsOf(syllable, syllableSet.recordings[at].referenceHz), ...toneCells(at) },
  }));
  const measures = painteColumns.map(painteColumn);
  const changes = await updateCorpus(files, folder, rows, {
    columns: [
      ...[syllableColumn, 'info', speakerColumn, 'stress', toneColumns.accent, toneColumns.boundary],
      ...['f0_ref', 'f0', 'dur', ...measures],
    ],
    settings: {
      accents: inputs,
      tones: { ...labels, labelMap: labels.labelMap && storedPath(input.out, labels.labelMap) },
      tiers,
    },
    textColumn: syllableColumn,
    owns: measures,
    fills: ['stress', ...Object.values(toneColumns)],
  });
  return { rowCount: rows.length, skipped: syllableSet.skipped, notes: [...syllableSet.notes, ...changes] };
}

export async function readSyllableSet(source: Source, context: JobContext): Promise<SyllableSet> {
  return 'corpus' in source
    ? (await readSyllableCorpus(source.corpus, context)).syllableSet
    : readFolder(source, context);
}

/** The syllables of the corpus's folder with the corpus's labels, and the row of each, if it has one. */
export async function readSyllableCorpus(
  source: CorpusSource,
  context: JobContext,
): Promise<{ syllableSet: SyllableSet; rows: (number | undefined)[] }> {
  const { folder: path, inputs } = await folderOf(context.files, source.path);
  const folder = await openFolder(context.files, { folder: path, corpus: source });
  if (!folder.rows) throw new InputError(`${source.path} is empty, or cannot be found.`);
  const { corpus } = folder.rows;
  const planned = await planSyllables(folder, { inputs }, context);
  const syllableSet = await measureFolder(
    folder,
    planned,
    { ...inputs, storedSpeaker: inputs.speaker },
    context,
  );
  const rows = syllableSet.places.map(({ unit }) => unit.row);
  const labelsOf = (kind: ToneKind): string[] => {
    const labels = corpus.labels(toneColumns[kind]);
    return rows.map((row) => (row === undefined ? '' : labels[row]));
  };
  const matched = new Set(rows);
  const strays = corpus.files.flatMap((_, row) =>
    matched.has(row) ? [] : { file: corpus.describe(row), reason: 'No usable TextGrid has this syllable.' },
  );
  const tones = { accent: labelsOf('accent'), boundary: labelsOf('boundary') };
  return { syllableSet: { ...syllableSet, tones, skipped: [...syllableSet.skipped, ...strays] }, rows };
}

/** Where a corpus of syllables came from. */
export async function folderOf(files: Files, corpusPath: string): Promise<FolderSource> {
  const { audio = '.', accents } = await readCorpusSettings(files, corpusPath);
  const inputs = inputSchema.safeParse(accents);
  if (!inputs.success) {
    throw new InputError(
      `${settingsPath(corpusPath)} does not name the tiers of ${corpusPath}. Make a corpus of syllables from its folder first.`,
    );
  }
  return { folder: resolve(dirname(corpusPath), audio), inputs: inputs.data };
}

/** In a recording that has labels in the corpus, an empty one may have been cleared on purpose, and stays so. */
function toneCellsOf({ tones, places }: SyllableSet, rows?: LinkedRows): (syllable: number) => Row['cells'] {
  const kinds = toneKinds.map((kind) => {
    const labels = rows?.corpus.labels(toneColumns[kind]) ?? [];
    return {
      kind,
      labels,
      labelled: new Set(labels.flatMap((label, row) => (label ? rows?.recordingOf(row) : []))),
    };
  });
  return (at) => {
    const { part, unit } = places[at];
    const cells = kinds.map(({ kind, labels, labelled }) => {
      const isCleared = unit.row !== undefined && labels[unit.row] === '' && labelled.has(part.recording);
      return [toneColumns[kind], isCleared ? '' : tones[kind][at]] as const;
    });
    return Object.fromEntries(cells);
  };
}

function cellsOf(syllable: MeasuredSyllable, referenceHz: number): Row['cells'] {
  const { label, word, stress, painte, window, run } = syllable;
  return {
    info: `${word.label}: ${label}`,
    stress,
    f0_ref: String(referenceHz),
    ...pitchCells(asWritten(syllable), run.melody, painte, referenceHz),
    [painteColumn('before')]: String(roundTo(window.beforeSeconds, 4)),
    [painteColumn('after')]: String(roundTo(window.afterSeconds, 4)),
  };
}
