import { greatest, group, range } from 'd3-array';
import type { Problem } from '../../base/problem';
import { problemAt, tableProblems } from '../../formats/csv/read';
import { foldName } from '../../formats/fold-name';
import { readListColumn, rowsWithContour } from '../contours/contours';
import { contourColumnNames, durationColumnNames, type Corpus } from './corpus';
import { definitionsFor, labelColumns } from '../labels/columns';
import type { LabelDefinition } from '../labels/definition';
import { countLabels } from '../labels/labels';

const linesNamed = 5;
/** What a spreadsheet saves for a formula that fails: Excel's in English and other languages, and LibreOffice's. */
const spreadsheetError =
  /^(#[¿¡]?(NAME|NOM|NOME|NOMBRE|NAAM|NAMN|NAVN|NAZWA|ИМЯ)\?|#¡?(VALUE|VALEUR|VALOR|VALORE|WERT|WAARDE|REF|BEZUG|DIV\/0|NUM|NULL|SPILL|ERROR)!|Err:\d{3})$/;

/** All that is wrong with a corpus and can be told without opening its recordings, by line. */
export function corpusProblems(corpus: Corpus, definitions: readonly LabelDefinition[]): Problem[] {
  const wellFormed = range(corpus.rowCount).filter((row) => !corpus.table.data.overlongRows.has(row));
  return [
    ...tableProblems(corpus.table),
    ...wellFormed.flatMap((row) => keyProblem(corpus, row) ?? []),
    ...duplicateProblems(corpus),
    ...listProblems(corpus, wellFormed),
    ...spreadsheetProblems(corpus, wellFormed),
    ...labelColumns(corpus, definitions).flatMap((column) =>
      labelProblems(corpus, column, definitionsFor(definitions, column)),
    ),
  ].sort((a, b) => a.line - b.line);
}

function keyProblem(corpus: Corpus, row: number): Problem | undefined {
  const { table } = corpus;
  if (corpus.files[row] === '') return problemAt(table, row, 'no-file', 'The file cell is empty.');
  if (!corpus.hasStretches) return undefined;
  const stretch = corpus.stretch(row);
  if (stretch && stretch.startSeconds >= 0 && stretch.endSeconds > stretch.startSeconds) return undefined;
  const [start, end] = ['start', 'end'].map((name) => table.cell(row, table.find(name)).trim());
  if ([start, end].every((cell) => /^(na|nan)?$/i.test(cell))) return undefined;
  const message = `The row runs from "${start}" to "${end}". Give two times in seconds, the earlier first.`;
  return problemAt(table, row, 'bad-stretch', message);
}

function duplicateProblems(corpus: Corpus): Problem[] {
  const { table } = corpus;
  return corpus.duplicates
    .filter(([first]) => corpus.files[first] !== '')
    .flatMap((rows) => {
      const lines = rows.slice(0, linesNamed).map((row) => table.line(row));
      const message = `${corpus.describe(rows[0])} has ${rows.length} rows, on lines ${lines.join(', ')}${rows.length > linesNamed ? ', …' : '.'}`;
      return rows.slice(1).map((row) => problemAt(table, row, 'duplicate-key', `Duplicate key: ${message}`));
    });
}

/** A spreadsheet takes a label such as -H for a formula, and saves its error in the label's place. */
function spreadsheetProblems({ table }: Corpus, wellFormed: number[]): Problem[] {
  const { text } = table.data;
  if (!text.includes('#') && !text.includes('Err:')) return [];
  return table.columns.flatMap((name, column) =>
    // A contour that is no list is reported as that.
    [...contourColumnNames, ...durationColumnNames].includes(foldName(name))
      ? []
      : wellFormed.flatMap((row) => {
          const cell = table.cell(row, column);
          if (!spreadsheetError.test(cell)) return [];
          const message = `The ${name} cell holds ${cell}, which a spreadsheet makes of text such as -H or +L. Restore it from an earlier version, and open that column as text.`;
          return problemAt(table, row, 'spreadsheet-error', message);
        }),
  );
}

function listProblems(corpus: Corpus, wellFormed: number[]): Problem[] {
  const { table } = corpus;
  const [contourColumn, durationColumn] = [contourColumnNames, durationColumnNames].map((names) =>
    table.find(...names),
  );
  const durations = durationColumn < 0 ? [] : readListColumn(table, durationColumn).problems;
  if (contourColumn < 0) return durations;

  const { problems } = corpus.contours;
  const accountedFor = new Uint8Array(corpus.rowCount);
  for (const row of rowsWithContour(corpus.contours)) accountedFor[row] = 1;
  for (const { row = 0 } of problems) accountedFor[row] = 1;
  const empty = wellFormed
    .filter((row) => !accountedFor[row])
    .map((row): Problem => {
      if (table.width(row) > contourColumn) {
        const message = `${corpus.describe(row)} has no pitch values, so it is on no map.`;
        return { ...problemAt(table, row, 'no-contour', message), minor: true };
      }
      const message = `The row has ${table.width(row)} of ${table.columns.length} cells, and no ${table.columns[contourColumn]}.`;
      return problemAt(table, row, 'missing-cells', message);
    });
  return [...problems, ...durations, ...empty];
}

function labelProblems(corpus: Corpus, column: string, definitions: LabelDefinition[]): Problem[] {
  const labels = corpus.labels(column);
  const counts = countLabels(labels);
  const defined = new Set(definitions.map(({ label }) => label));
  const spellings = group(new Set([...defined, ...counts.keys()]), foldName);

  const faults = new Map<string, [kind: string, message: string]>();
  for (const label of counts.keys()) {
    // Two spellings that labels.csv both lists, such as H and h, differ on purpose.
    if (defined.has(label) || spreadsheetError.test(label)) continue;
    const usual = greatest(spellings.get(foldName(label)) ?? [], (spelling) =>
      defined.has(spelling) ? Infinity : counts.get(spelling),
    );
    if (usual !== undefined && usual !== label) {
      const message = `The ${column} "${label}" differs from "${usual}" only in ${difference(label, usual)}.`;
      faults.set(label, ['similar-label', message]);
    } else if (defined.size > 0) {
      faults.set(label, ['unknown-label', `The ${column} "${label}" is not in labels.csv.`]);
    }
  }
  return labels.flatMap((label, row) => {
    const fault = faults.get(label);
    return fault ? problemAt(corpus.table, row, ...fault) : [];
  });
}

function difference(a: string, b: string): string {
  if (a.replace(/\s/g, '') === b.replace(/\s/g, '')) return 'spaces';
  if (a.toLowerCase() === b.toLowerCase()) return 'case';
  return a.normalize('NFKC') === b.normalize('NFKC') ? 'Unicode form' : 'case, spaces or Unicode form';
}
