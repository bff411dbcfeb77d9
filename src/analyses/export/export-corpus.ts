import type { JobContext } from '../../base/job';
import { writeResults, type Result } from '../../formats/results';
import { exportMapFigure } from './figures/map-figure';
import type { ExportKind } from './formats';
import { exportMeans } from './means';
import { exportMethods } from './methods';
import { refuseToOverwrite } from './originals';
import { exportProsoBeast } from './prosobeast';
import { readSubject, type ExportRequest, type Subject } from './subject';
import { exportCounts, exportLongTable } from './tables';
import { exportTextGrids } from './textgrids';
import { exportRttm, exportSpk } from './turns';

const exporters: Record<ExportKind, (subject: Subject) => Result[] | Promise<Result[]>> = {
  figure: exportMapFigure,
  means: exportMeans,
  counts: exportCounts,
  long: exportLongTable,
  textgrids: exportTextGrids,
  prosobeast: exportProsoBeast,
  spk: exportSpk,
  rttm: exportRttm,
  methods: exportMethods,
};

export interface ExportResult {
  paths: string[];
  /** What was left out or changed, for the user. */
  notes: string[];
}

/** Writes nothing unless the whole export can be made, and never writes over a file that is no earlier result. */
export async function exportCorpus(request: ExportRequest, context: JobContext): Promise<ExportResult> {
  const { files, progress } = context;
  const notes: string[] = [];
  progress(0, 'Preparing the export');
  const outputs = await exporters[request.as](await readSubject(request, files, (note) => notes.push(note)));
  await refuseToOverwrite(files, outputs, [request.corpus.path]);
  await writeResults(context, outputs, { onProgress: (fraction) => progress(fraction, 'Writing') });
  return { paths: outputs.map(({ path }) => path), notes };
}
