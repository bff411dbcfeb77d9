import { format, parse } from 'node:path';
import type { Output } from '../../base/outputs';
import { rowsWithContour } from '../../corpus/contours/contours';
import { columnMaps, listMapFiles, readMapFile, type StoredMap } from '../../corpus/maps/files';
import { isPlaced } from '../../corpus/maps/places';
import { formatReport } from '../../formats/csv/write';
import { formatNumberList } from '../../formats/number-list';
import { raggedRow } from '../../numeric/ragged';
import { fillGaps } from '../../numeric/series';
import { ownColumns } from './columns';
import { noteLeftOut, unlabelledName, type Subject } from './subject';

const decimals = 4;

/** ProsoBeast needs every row to have a place on every map and a contour without gaps, and a file of all labels. */
export async function exportProsoBeast(subject: Subject): Promise<Output[]> {
  const { corpus, labels, column, groups, request, note } = subject;
  const rows = [...rowsWithContour(corpus.contours)];
  noteLeftOut(subject, rows.length, 'no contour');
  const maps = await wholeMaps(subject, rows);
  const durations = corpus.durations();
  const infos = corpus.texts('info');
  const others = ownColumns(corpus, ['file', 'info', 'label', column]).filter(({ name }) => {
    const isReserved = /location|^(id|index|color|length|x|y)$/.test(name);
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
  const cells = rows.map((row) => [
    corpus.files[row],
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
    { path: request.out, content: formatReport(header, cells) },
    {
      path: format({ dir, name: `${name}-labels`, ext: '.csv' }),
      content: formatReport(
        ['label', 'color'],
        groups.map((group) => [group.name, group.color]),
      ),
    },
  ];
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
