import { checkColumns } from '../../corpus/contours/checksum';
import { contourColumnNames, durationColumnNames, type Corpus } from '../../corpus/table/corpus';
import type { CellValue } from '../../formats/csv/write';
import { foldName } from '../../formats/fold-name';

const prosoBeastLeftovers = ['color', 'length', 'center_ind', 'x', 'y'];

export interface OwnColumn {
  name: string;
  cell: (row: number) => CellValue;
}

/** The named columns that describe a row: all but `skipped`, its contour and durations, and what ProsoBeast adds. */
export function ownColumns({ table }: Corpus, skipped: readonly string[]): OwnColumn[] {
  const leftovers = table.find('center_ind') >= 0 ? prosoBeastLeftovers : [];
  const unwanted = new Set(
    ['', ...checkColumns, ...skipped, ...contourColumnNames, ...durationColumnNames, ...leftovers].map(
      foldName,
    ),
  );
  return table.columns.flatMap((name, index) => {
    if (unwanted.has(foldName(name)) || /^location(_|$)/i.test(name)) return [];
    return [{ name, cell: (row: number) => table.portableCell(row, index) }];
  });
}
