import { join } from 'node:path';
import { groups } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Corpus } from '../../corpus/table/corpus';
import { splitName } from '../../corpus/recordings/names';
import { foldName } from '../../formats/fold-name';

export interface RecordingRows {
  /** As the first of the rows spells it. */
  file: string;
  /** Its path without the extension, and without any part that could lead out of a folder. */
  stem: string;
  rows: number[];
}

export function rowsByRecording({ files }: Corpus, rows: Iterable<number>): RecordingRows[] {
  const stemOf = (row: number): string => splitName(files[row].normalize().replaceAll('\\', '/')).stem;
  return groups(rows, stemOf).map(([stem, own]) => ({
    file: files[own[0]],
    stem:
      stem
        .split('/')
        .filter((part) => !/^[.\s]*$|:/.test(part))
        .join('/') || 'unnamed',
    rows: own,
  }));
}

/** A path in the folder for each recording. Throws if two would share one on any file system. */
export function pathsIn(folder: string, recordings: readonly RecordingRows[], extension: string): string[] {
  const clash = groups(recordings, ({ stem }) => foldName(stem)).find(([, alike]) => alike.length > 1)?.[1];
  if (clash)
    throw new InputError(
      `${clash[0].file} and ${clash[1].file} would be exported under one name. Spell them alike, or rename one.`,
    );
  return recordings.map(({ stem }) => join(folder, `${stem}.${extension}`));
}
