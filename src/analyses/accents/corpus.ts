// A corpus with a row for each syllable: how it is made, and how it is matched with its TextGrids again.
import { dirname, resolve } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { loadCorpus, rowKey, type CorpusSource } from '../../corpus/table/corpus';
import { toHertz } from '../../corpus/contours/pitch-scale';
import {
  readCorpusSettings,
  saveCorpusSettings,
  settingsPath,
  storedPath,
} from '../../corpus/settings/settings';
import { asWritten } from '../../corpus/keys/stretches';
import { formatTable, type CellValue } from '../../formats/csv/write';
import { roundTo } from '../../formats/numbers';
import { painteColumn, painteParameters } from '../../signal/painte/model';
import { correctionsColumn } from '../../signal/pitch/corrections';
import { contourCells } from '../../signal/sampling/cells';
import { readFolder, type FolderSource, type Material, type Recording, type Skipped } from './material';
import type { MeasuredSyllable } from './measures';
import { inputSchema, toneColumns, type ToneKind } from './settings';

export type Source = FolderSource | { corpus: CorpusSource };

const contourPoints = 12;

const columns = [
  ...['file', 'start', 'end', 'info', 'speaker', 'stress', toneColumns.accent, toneColumns.boundary],
  ...[
    'f0_ref',
    'f0',
    'dur',
    ...painteParameters.map(painteColumn),
    painteColumn('before'),
    painteColumn('after'),
    correctionsColumn,
  ],
];

export async function createSyllableCorpus(
  input: FolderSource & { out: string },
  context: JobContext,
): Promise<{ rowCount: number; skipped: Skipped[] }> {
  const { files } = context;
  if (await files.stat(input.out)) {
    throw new InputError(
      `${input.out} exists, and may hold labels. Choose another name, or delete it first.`,
    );
  }
  const { syllables, recordings, tones, skipped } = await readFolder(
    { ...input, newCorpus: input.out },
    context,
  );
  const rows = syllables.map((syllable, index) =>
    cellsOf(syllable, recordings[index], [tones.accent[index], tones.boundary[index]]),
  );
  await saveCorpusSettings(files, input.out, {
    audio: storedPath(input.out, input.folder),
    accents: input.inputs,
  });
  await files.write(input.out, formatTable(columns, rows));
  return { rowCount: rows.length, skipped };
}

export async function readMaterial(source: Source, context: JobContext): Promise<Material> {
  return 'corpus' in source
    ? (await readSyllableCorpus(source.corpus, context)).material
    : readFolder(source, context);
}

/** The syllables of the corpus's folder with the corpus's labels, and the row of each, if it has one. */
export async function readSyllableCorpus(
  source: CorpusSource,
  context: JobContext,
): Promise<{ material: Material; rows: (number | undefined)[] }> {
  const corpus = await loadCorpus(context.files, source);
  const material = await readFolder({ ...(await folderOf(context.files, source.path)), corpus }, context);
  const rows = material.syllables.map((syllable, index) =>
    corpus.rowOf(rowKey(material.recordings[index].file, asWritten(syllable))),
  );
  const labelsOf = (kind: ToneKind): string[] => {
    const labels = corpus.labels(toneColumns[kind]);
    return rows.map((row) => (row === undefined ? '' : labels[row]));
  };
  const matched = new Set(rows);
  const strays = corpus.files.flatMap((_, row) =>
    matched.has(row) ? [] : { file: corpus.describe(row), reason: 'No usable TextGrid has this syllable.' },
  );
  const tones = { accent: labelsOf('accent'), boundary: labelsOf('boundary') };
  return { material: { ...material, tones, skipped: [...material.skipped, ...strays] }, rows };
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

function cellsOf(
  syllable: MeasuredSyllable,
  { file, speaker, referenceHz }: Recording,
  tones: string[],
): CellValue[] {
  const { label, word, stress, painte, window, run } = syllable;
  const { startSeconds, endSeconds } = asWritten(syllable);
  const seconds = endSeconds - startSeconds;
  const timesSeconds = Array.from(
    { length: contourPoints },
    (_, point) => startSeconds + (seconds * point) / (contourPoints - 1),
  );
  const f0Hz = timesSeconds.map((time) => toHertz(run.melody.pitch.at(time), referenceHz));
  const { f0, dur } = contourCells({ timesSeconds, f0Hz, durationsSeconds: [seconds] }, referenceHz);
  return [
    ...[file, startSeconds, endSeconds, `${word.label}: ${label}`, speaker, stress, ...tones],
    ...[roundTo(referenceHz, 1), painte && f0, dur],
    ...painteParameters.map((name) => painte && roundTo(painte[name], 2)),
    ...[window.beforeSeconds, window.afterSeconds].map((time) => roundTo(time, 4)),
    '',
  ];
}
