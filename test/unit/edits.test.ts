import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits } from '../../src/corpus/table/edits';
import { encodeText, type Encoding } from '../../src/formats/text';
import { fuzzRuns } from '../support/fuzz';
import { corpusOf } from '../support/tables';

const lineEnds = ['\n', '\r\n', '\r'];
const value = fc.string({ unit: fc.constantFrom(...'aé€ "=,;\t\n\r1'), maxLength: 6 });

const file = fc.integer({ min: 1, max: 4 }).chain((width) =>
  fc.record({
    separator: fc.constantFrom(',', ';', '\t'),
    encoding: fc.constantFrom<[Encoding, string]>(
      ['utf-8', ''],
      ['utf-8', '\uFEFF'],
      ['utf-16le', '\uFEFF'],
      ['windows-1252', ''],
    ),
    endsInLineEnd: fc.boolean(),
    rows: fc.array(
      fc.record({
        cells: fc.array(fc.record({ value, quoted: fc.boolean() }), { minLength: width, maxLength: width }),
        lineEnd: fc.constantFrom(...lineEnds),
      }),
      { minLength: 1, maxLength: 6 },
    ),
    edits: fc.array(fc.record({ row: fc.nat(), column: fc.nat(width - 1), value }), { maxLength: 8 }),
  }),
);

it('changes only the edited cells of any table, and none once the edits are undone', () => {
  fc.assert(
    fc.property(file, ({ separator, encoding: [encoding, mark], endsInLineEnd, rows, edits }) => {
      // The first name pins the encoding down: plain ASCII would be read as UTF-8.
      const header = ['ü', 'file', ...rows[0].cells.map((_, column) => `c${column}`)];
      const write = ({ value, quoted }): string =>
        quoted || value.includes(separator) || /["\r\n]|^\s/.test(value)
          ? `"${value.replaceAll('"', '""')}"`
          : value;
      const textWith = (cellText: (row: number, column: number) => string): string =>
        `${mark}${header.join(separator)}\n` +
        rows
          .map(({ cells, lineEnd }, row) => {
            const line = ['x', `r${row}`, ...cells.map((_, column) => cellText(row, column))].join(separator);
            return line + (endsInLineEnd || row < rows.length - 1 ? lineEnd : '');
          })
          .join('');
      const original = encodeText(
        textWith((row, column) => write(rows[row].cells[column])),
        encoding,
      );
      const { table } = corpusOf(original);

      const cells = edits.map(({ row, column, value }) => ({
        row: row % rows.length,
        column: `c${column}`,
        value,
      }));
      const valueAt = (row: number, column: number): string =>
        cells.findLast((edit) => edit.row === row && edit.column === `c${column}`)?.value ??
        rows[row].cells[column].value;
      const edited = applyEdits(table, { cells });

      const expectedText = textWith((row, column) =>
        write({ value: valueAt(row, column), quoted: write(rows[row].cells[column]).startsWith('"') }),
      );
      expect(Buffer.from(edited)).toEqual(Buffer.from(encodeText(expectedText, encoding)));
      const expected = rows.map(({ cells }, row) => [
        'x',
        `r${row}`,
        ...cells.map((_, column) => valueAt(row, column)),
      ]);
      const reread = corpusOf(edited).table;
      expect(expected.map((cells, row) => cells.map((_, column) => reread.cell(row, column)))).toEqual(
        expected,
      );
      expect(
        parse(reread.data.text, { bom: true, delimiter: separator, record_delimiter: ['\r\n', '\n', '\r'] }),
      ).toEqual([header, ...expected]);

      const undone = cells.map(({ row, column }) => ({
        row,
        column,
        value: table.cell(row, table.find(column)),
      }));
      expect(Buffer.from(applyEdits(table, { cells: [...cells, ...undone] }))).toEqual(Buffer.from(original));
    }),
    { seed: 1, numRuns: fuzzRuns },
  );
});
