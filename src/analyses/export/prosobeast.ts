import { format, parse } from 'node:path';
import { group } from 'd3-array';
import type { Output } from '../../base/outputs';
import { rowsWithContour } from '../../corpus/contours/contours';
import { columnMaps, listMapFiles, readMapFile, type StoredMap } from '../../corpus/maps/files';
import { isPlaced } from '../../corpus/maps/places';
import { splitName } from '../../corpus/recordings/names';
import { formatTable } from '../../formats/csv/write';
import { formatNumberList } from '../../formats/number-list';
import { raggedRow } from '../../numeric/ragged';
import { fillGaps } from '../../numeric/series';
import { ownColumns } from './columns';
import { noteLeftOut, unlabelledName, type LabelGroup, type Subject } from './subject';

const decimals = 4;
/** ProsoBeast reads its files with pandas, which takes these for missing, and gives a column of numbers or truths that type. */
const pandasMissing = /^(#N\/A|#NA|-?NaN|-?nan|<NA>|N\/A|n\/a|NA|NULL|null|None)$/;
const pandasNumber = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;
const pandasTruth = /^(true|false)$/i;

/** ProsoBeast needs every row to have a place on every map and a contour without gaps, and a file of all labels. */
export async function exportProsoBeast(subject: Subject): Promise<Output[]> {
  const { corpus, labels, column, request, note } = subject;
  const rows = [...rowsWithContour(corpus.contours)];
  noteLeftOut(subject, rows.length, 'no contour');
  const maps = await wholeMaps(subject, rows);
  const durations = corpus.durations();
  const names = soundNames(subject, rows);
  const infos = corpus.texts('info');
  const others = ownColumns(corpus, ['file', 'info', 'label', column]).filter(({ name }) => {
    const isReserved = name.includes('location') || /^(id|index|color|length|x|y)$/i.test(name);
    if (isReserved)
      note(`The column "${name}" is left out, because ProsoBeast gives that name a meaning of its own.`);
    return !isReserved;
  });

  const header = [
    'file',
    'info',
    'label',
    ...maps.keys(),
    ...(durations ? ['dur'] : []),
    'f0',
    ...others.map(({ name }) => name),
  ];
  const cells = rows.map((row, index) => [
    names[index],
    infos[row],
    labels[row] || unlabelledName,
    ...Array.from(maps.values(), ({ positions }) =>
      formatNumberList(positions.subarray(2 * row, 2 * row + 2), decimals),
    ),
    ...(durations ? [formatNumberList(raggedRow(durations, row), decimals)] : []),
    formatNumberList(fillGaps(raggedRow(corpus.contours.written, row)), decimals),
    ...others.map(({ cell }) => cell(row)),
  ]);
  const { dir, name } = parse(request.out);
  return [
    { path: request.out, content: formatTable(header, cells) },
    {
      path: format({ dir, name: `${name}-labels`, ext: '.csv' }),
      content: formatTable(
        ['label', 'color'],
        listedLabels(subject, rows).map(({ name, color }) => [name, color]),
      ),
    },
  ];
}

/** ProsoBeast puts all sounds in one folder, and plays the row's name with ".wav" after it. */
function soundNames({ corpus, note }: Subject, rows: number[]): string[] {
  const files = rows.map((row) => corpus.files[row].replaceAll('\\', '/'));
  const stems = files.map((file) => splitName(file).stem);
  const baseOf = (stem: string): string => stem.slice(stem.lastIndexOf('/') + 1);
  const byBase = group(new Set(stems), baseOf);
  const names = stems.map((stem) => (byBase.get(baseOf(stem))?.length === 1 ? baseOf(stem) : stem));

  const other = files.find((file, index) => file !== stems[index] && !file.endsWith('.wav'));
  if (other)
    note(`ProsoBeast plays only .wav files, so give it copies in that form of those such as ${other}.`);
  const nested = names.find((name) => name.includes('/'));
  if (nested)
    note(
      `Some recordings share a name, such as ${nested}. Copy their folders into ProsoBeast's static/audio, since uploading would mix them up.`,
    );
  if (rows.some((row) => corpus.stretch(row)))
    note("ProsoBeast plays a row's whole recording, not its stretch.");
  // Read as a number, 001 would become 1.
  const areNumbers = names.every((name) => pandasNumber.test(name));
  return names.map((name) => (areNumbers || pandasMissing.test(name) ? `./${name}` : name));
}

/** A label is looked up with its type, so where all rows have numbers, the list may hold nothing else. */
function listedLabels({ labels, groups, note }: Subject, rows: number[]): LabelGroup[] {
  const used = [...new Set(rows.map((row) => labels[row]))];
  for (const label of used.filter((text) => pandasMissing.test(text)))
    note(`ProsoBeast takes the label "${label}" for no label. Rename it to keep it there.`);
  const type = [pandasNumber, pandasTruth].find((pattern) => used.every((label) => pattern.test(label)));
  return groups.filter(({ name }) => type?.test(name) ?? true);
}

/** The maps that hold all these rows, by the name of their column. ProsoBeast ends a name at its first underscore. */
async function wholeMaps(
  { corpus, files, request, note }: Subject,
  rows: number[],
): Promise<Map<string, StoredMap>> {
  const stored = columnMaps(corpus);
  for (const name of await listMapFiles(files, corpus.path))
    stored.push(await readMapFile(files, corpus, name));
  if (request.map && !stored.some(({ name }) => name === request.map?.name)) stored.push(request.map);

  const maps = new Map<string, StoredMap>();
  for (const map of stored) {
    if (!rows.every((row) => isPlaced(map.positions, row))) {
      note(`The map "${map.name}" is left out, because some rows have no place on it.`);
      continue;
    }
    const base = map.name === 'location' ? map.name : `location_${map.name.replace(/[_\s]+/g, '-')}`;
    let column = base;
    for (let number = 2; maps.has(column); number++) column = `${base}-${number}`;
    maps.set(column, map);
  }
  return maps;
}
