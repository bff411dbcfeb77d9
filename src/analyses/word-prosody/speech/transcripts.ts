import { join, posix } from 'node:path';
import { sort } from 'd3-array';
import { diffArrays } from 'diff';
import type { Files } from '../../../base/files';
import type { RecordingFiles } from '../../../corpus/recordings/recording-index';
import { splitName } from '../../../corpus/recordings/names';
import { parseTable, readTableBytes } from '../../../formats/csv/read';
import { foldName } from '../../../formats/fold-name';
import { decodeText } from '../../../formats/text';

const tableName = /(^|\/)(transcripts?|metadata)\.(csv|tsv|txt)$/i;
const idColumns = ['file', 'id', 'name', 'filename', 'path'];
const textColumns = ['text', 'transcript', 'transcription', 'sentence'];
/** With fewer of its words in the transcript, a recording is taken to say something else. */
const leastMatchedShare = 0.5;
/** Bounds the time that aligning an hour of the wrong text takes. */
const mostDifferences = 3000;

export type TranscriptFinder = (recording: RecordingFiles) => Promise<string | undefined>;

/** A recording's own .lab or .txt file comes first, then the nearest table above it, then any other. */
export async function findTranscripts(files: Files, folder: string): Promise<TranscriptFinder> {
  const tables: { home: string; texts: Map<string, string> }[] = [];
  for (const file of (await files.list(folder)).filter((name) => tableName.test(name))) {
    const path = join(folder, file);
    const rows = parseTranscripts(await readTableBytes(files, path), path);
    tables.push({
      home: file.slice(0, -posix.basename(file).length),
      texts: new Map(rows.map(([id, text]) => [keyOf(id), text])),
    });
  }
  return async ({ file, name, transcript }) => {
    if (transcript) return decodeText(await files.read(transcript));
    return sort(tables, ({ home }) => (file.startsWith(home) ? -home.length : 1))
      .map(({ texts }) => texts.get(keyOf(file)) ?? texts.get(keyOf(name)))
      .find((text) => text !== undefined);
  };
}

function keyOf(id: string): string {
  return foldName(splitName(id.trim().replaceAll('\\', '/')).stem);
}

/** Pairs of recording and text. A table with no column of text gives none. */
export function parseTranscripts(bytes: Uint8Array, name: string): [string, string][] {
  const lines = decodeText(bytes)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== '');
  const separator = ['\t', '|'].find(
    (candidate) => lines.filter((line) => line.includes(candidate)).length > lines.length / 2,
  );
  if (separator === undefined) {
    const table = parseTable(bytes, name, textColumns);
    const [ids, texts] = [Math.max(0, table.find(...idColumns)), table.find(...textColumns)];
    return texts < 0 ? [] : table.column(ids).map((id, row) => [id, table.cell(row, texts)]);
  }
  // Speech corpora write these without quoting, so a quotation that runs on would swallow rows in a CSV reader.
  const rows = joinBrokenCells(lines, separator).map((line) =>
    line.split(separator).map((cell) => cell.replace(/^"((?:[^"]|"")*)"$/, '$1').replaceAll('""', '"')),
  );
  const columnOf = (names: string[], cells: string[] = []): number =>
    cells.findIndex((cell) => names.includes(foldName(cell)));
  const header = rows.slice(0, 5).find((cells) => columnOf(textColumns, cells) >= 0);
  const [ids, texts] = [Math.max(0, columnOf(idColumns, header)), columnOf(textColumns, header)];
  return rows.map((cells) => [cells[ids] ?? '', cells[texts] ?? cells.findLast((cell) => cell.trim()) ?? '']);
}

/** A spreadsheet quotes a text that holds a line break, and the lines after the break have no separator. */
function joinBrokenCells(lines: readonly string[], separator: string): string[] {
  const joined: string[] = [];
  for (const line of lines) {
    const isQuoteOpen = (joined.at(-1) ?? '').split('"').length % 2 === 0;
    if (isQuoteOpen && !line.includes(separator)) joined[joined.length - 1] += ` ${line}`;
    else joined.push(line);
  }
  return joined;
}

/** A word's punctuation, and the word between. */
export function splitPunctuation(spelling: string): { before: string; bare: string; after: string } {
  const characters = [...spelling];
  const isLetter = (character: string): boolean => /[\p{L}\p{M}\p{N}]/u.test(character);
  const [start, end] = [Math.max(0, characters.findIndex(isLetter)), characters.findLastIndex(isLetter) + 1];
  const cut = (from: number, to?: number): string => characters.slice(from, to).join('');
  return { before: cut(0, start), bare: cut(start, end), after: cut(end) };
}

/** An aligner's words as the transcript spells and punctuates them. Undefined if it is another text. */
export function spellAsWritten(labels: readonly string[], transcript: string): string[] | undefined {
  const written = piecesOf(transcript);
  const spoken = labels.flatMap((label, word) => piecesOf(label).map((text) => ({ text, word })));
  const keys = (texts: string[]): string[] =>
    texts.map((text) => foldName(text).replace(/[^\p{L}\p{N}]/gu, ''));
  const changes = diffArrays(keys(written), keys(spoken.map(({ text }) => text)), {
    maxEditLength: mostDifferences,
  });

  let [inWritten, inSpoken, matched] = [0, 0, 0];
  let unmatched = '';
  for (const { added, removed, count } of changes ?? []) {
    if (!removed) inSpoken += count;
    if (!added) inWritten += count;
    if (added) {
      // "1455," is spoken as other words, and its comma belongs after the last of them.
      spoken[inSpoken - 1].text += splitPunctuation(unmatched).after;
    } else if (!removed) {
      for (let back = 1; back <= count; back++) spoken[inSpoken - back].text = written[inWritten - back];
      matched += count;
    }
    unmatched = removed ? written[inWritten - 1] : '';
  }
  if (matched < leastMatchedShare * spoken.length) return undefined;
  const spellings = labels.map(() => '');
  for (const { text, word } of spoken) spellings[word] += text;
  return spellings;
}

/** Cut at spaces and after hyphens and dashes. Punctuation that stands alone joins the piece before it. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (const piece of text.trim().split(/\s+|(?<=\p{Pd})(?=[\p{L}\p{N}])/u)) {
    if (pieces.length > 0 && splitPunctuation(piece).bare === '')
      pieces[pieces.length - 1] += piece.replace(/^-$/, '–');
    else pieces.push(piece);
  }
  return pieces;
}
