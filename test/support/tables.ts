import { parseCorpus, type Corpus } from '../../src/corpus/table/corpus';

export function corpusOf(content: string | Uint8Array, name = 'data.csv'): Corpus {
  return parseCorpus(Buffer.from(content), name);
}

export function textOf(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString();
}

/** The rows as objects, without unnamed columns. */
export function recordsOf({ table, rowCount }: Corpus): Record<string, string>[] {
  const named = [...table.columns.entries()].filter(([, name]) => name !== '');
  return Array.from({ length: rowCount }, (_, row) =>
    Object.fromEntries(named.map(([column, name]) => [name, table.cell(row, column)])),
  );
}
