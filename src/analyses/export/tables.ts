import { Readable } from 'node:stream';
import { flatRollup, range } from 'd3-array';
import type { Output } from '../../base/outputs';
import { rowsWithContour } from '../../corpus/contours/contours';
import { isAbsolute, toHertz, valueInHertz } from '../../corpus/contours/pitch-scale';
import { formatReport, type CellValue } from '../../formats/csv/write';
import { foldName } from '../../formats/fold-name';
import { roundTo } from '../../formats/numbers';
import { raggedRow } from '../../numeric/ragged';
import { ownColumns } from './columns';
import { groupsOf, hasSemitones, noteLeftOut, type Subject } from './subject';

const pointColumns = ['point', 'time', 'f0', 'semitones', 'hz'];
const rowsPerChunk = 50;

export function exportCounts(subject: Subject): Output[] {
  const {
    corpus: { table },
    column,
    request: { by, out },
  } = subject;
  const groups = groupsOf(subject, () => true);
  if (by === undefined) {
    return [
      {
        path: out,
        content: formatReport(
          [column, 'count'],
          groups.map(({ name, rows }) => [name, rows.length]),
        ),
      },
    ];
  }
  const values = table.column(table.require(by));
  const { compare } = new Intl.Collator('en', { numeric: true });
  const counts = groups.flatMap(({ name, rows }) =>
    flatRollup(
      rows,
      (alike) => alike.length,
      (row) => values[row].trim(),
    )
      .sort(([a], [b]) => compare(a, b))
      .map((count) => [name, ...count]),
  );
  return [{ path: out, content: formatReport([column, by, 'count'], counts) }];
}

/** Written in parts, since it can be longer than the longest string. */
export function exportLongTable(subject: Subject): Output[] {
  const { corpus, labels, column, request } = subject;
  const { unit, written, semitones, referenceHz } = corpus.contours;
  const rows = rowsWithContour(corpus.contours).filter(subject.includes);
  noteLeftOut(subject, rows.length, 'no contour');

  const isMeasured = hasSemitones(subject);

  const others = ownColumns(corpus, [...corpus.keyColumns, column, 'intensity']);
  const otherNames = others.map(({ name }) => (pointColumns.includes(foldName(name)) ? `${name}_row` : name));
  const header = [...corpus.keyColumns, column, ...otherNames, ...pointColumns];
  const pointsOf = (row: number): CellValue[][] => {
    const shared = [...corpus.keyCells(row), labels[row], ...others.map(({ cell }) => cell(row))];
    const [values, heights] = [raggedRow(written, row), raggedRow(semitones, row)];
    return range(values.length).map((point) => {
      const height = isMeasured ? heights[point] : NaN;
      const hertz = isAbsolute(unit) ? valueInHertz(values[point], unit) : toHertz(height, referenceHz[row]);
      const time = roundTo(point / Math.max(values.length - 1, 1), 4);
      return [
        ...shared,
        point + 1,
        time,
        Number(values[point].toPrecision(7)),
        roundTo(height, 4),
        roundTo(hertz, 2),
      ];
    });
  };

  function* parts(): Generator<string> {
    const headerLine = formatReport(header, []);
    yield headerLine;
    for (let first = 0; first < rows.length; first += rowsPerChunk) {
      yield formatReport(header, [...rows.subarray(first, first + rowsPerChunk)].flatMap(pointsOf)).slice(
        headerLine.length,
      );
    }
  }
  return [
    {
      path: request.out,
      content: { [Symbol.asyncIterator]: () => Readable.from(parts())[Symbol.asyncIterator]() },
    },
  ];
}
