import type { JobContext } from '../../base/job';
import { readTableBytes } from '../../formats/csv/read';
import { formatTable } from '../../formats/csv/write';
import { parseRttm } from '../../formats/rttm';

export interface RttmImport {
  rttm: string;
  out: string;
}

/** Writes a corpus with a row for each turn. The diariser's name for the speaker is kept apart from the label. */
export async function importRttm(
  { rttm, out }: RttmImport,
  context: JobContext,
): Promise<{ rowCount: number }> {
  const turns = parseRttm(await readTableBytes(context.files, rttm), rttm);
  const text = formatTable(
    ['file', 'start', 'end', 'speaker', 'label'],
    turns.map(({ file, startSeconds, endSeconds, speaker }) => [file, startSeconds, endSeconds, speaker, '']),
  );
  await context.outputs.write([{ path: out, content: text }], { sources: [rttm] });
  return { rowCount: turns.length };
}
