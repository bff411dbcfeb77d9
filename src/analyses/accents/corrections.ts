// Pitch corrections are made in a corpus, and accents are measured from a folder. This joins the two.
import { dirname, resolve } from 'node:path';
import { InputError, isFolderNotAllowed, messageOf } from '../../base/errors';
import type { Files } from '../../base/files';
import { loadCorpus, type Corpus } from '../../corpus/table/corpus';
import { matchFiles } from '../../corpus/keys/match-files';
import type { RecordingFiles } from '../../corpus/recordings/recording-index';
import { corporaOf } from '../../corpus/settings/settings';
import {
  applyCorrections,
  correctionsColumn,
  parseCorrections,
  type Correction,
} from '../../signal/pitch/corrections';
import { framesIn, type PitchTrack } from '../../signal/pitch/track';

export interface CorrectionSources {
  /** The corpus of syllables that is being read, whose corrections come last. */
  corpus?: Corpus;
  /** Where a corpus of syllables is being made. */
  newCorpus?: string;
}

/** By `file`, the corrections of each row, from the folder's corpora in it, above it, or beside the work. */
export async function readCorrections(
  files: Files,
  folder: string,
  recordings: readonly RecordingFiles[],
  { corpus: own, newCorpus }: CorrectionSources,
): Promise<Map<string, Correction[][]>> {
  const beside = [own?.path, newCorpus].flatMap((path) => (path === undefined ? [] : dirname(resolve(path))));
  const corpora: Corpus[] = [];
  for (const home of new Set([resolve(folder, '..'), resolve(folder), ...beside])) {
    for (const path of await corporaOf(files, home, folder).catch(noneIfNotAllowed)) {
      if (path !== resolve(own?.path ?? '') && (await files.stat(path))?.size)
        corpora.push(await loadCorpus(files, { path }));
    }
  }

  const byFile = new Map<string, Correction[][]>();
  for (const corpus of own ? [...corpora, own] : corpora) {
    const cells = corpus.texts(correctionsColumn);
    for (const [file, rows] of matchFiles(corpus.files, recordings).rows) {
      const lists = rows.filter((row) => cells[row] !== '').map((row) => parseCell(corpus, row, cells[row]));
      byFile.set(file, [...(byFile.get(file) ?? []), ...lists]);
    }
  }
  return byFile;
}

/** Each row's corrections start from the track as it was, so that a slip which two rows halve is halved once. */
export function correctTrack(track: PitchTrack, rows: readonly Correction[][] = []): PitchTrack {
  if (rows.length === 0) return track;
  const merged = { ...track, f0Hz: track.f0Hz.slice(), voicing: track.voicing.slice() };
  for (const corrections of rows) {
    const { f0Hz, voicing } = applyCorrections(track, corrections);
    for (const [first, end] of corrections.map((correction) => framesIn(track, correction))) {
      merged.f0Hz.set(f0Hz.subarray(first, end), first);
      merged.voicing.set(voicing.subarray(first, end), first);
    }
  }
  return merged;
}

function parseCell(corpus: Corpus, row: number, cell: string): Correction[] {
  try {
    return parseCorrections(cell);
  } catch (error) {
    throw new InputError(`${corpus.table.place(row)}: ${messageOf(error)}`);
  }
}

/** What lies outside the editor's workspace was not corrected in it. */
function noneIfNotAllowed(error: unknown): string[] {
  if (isFolderNotAllowed(error)) return [];
  throw error;
}
