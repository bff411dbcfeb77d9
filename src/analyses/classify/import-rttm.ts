import type { JobContext } from '../../base/job';
import { readTableBytes } from '../../formats/csv/read';
import { formatTable } from '../../formats/csv/write';
import { writeResults } from '../../formats/results';
import { parseRttm } from '../../formats/rttm';

export interface RttmImport {
  rttm: string;
  out: string;
  /** Replace `out` even if it holds something else. */
  force?: boolean;
}

/** Writes a corpus with a row for each turn. The diariser's name for the speaker is kept apart from the label. */
export async function importRttm(
  { rttm, out, force }: RttmImport,
  context: JobContext,
): Promise<{ rowCount: number }> {
  const turns = parseRttm(await readTableBytes(context.files, rttm), rttm);
  const text = formatTable(
    ['file', 'start', 'end', 'speaker', 'label'],
    turns.map(({ file, startSeconds, endSeconds, speaker }) => [file, startSeconds, endSeconds, speaker, '']),
  );
  await writeResults(context, [{ path: out, content: text }], { force });
  return { rowCount: turns.length };
}
