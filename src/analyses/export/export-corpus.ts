import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Output } from '../../base/outputs';
import { compareWithRecord, describeChanges } from '../../corpus/maps/made-from';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { rememberCopies } from '../../corpus/recordings/sources';
import { exportMapFigure } from './figures/map-figure';
import { exportFormats, type ExportKind } from './formats';
import { exportMeans } from './means';
import { exportMethods } from './methods';
import { exportProsoBeast } from './prosobeast';
import { readSubject, type ExportRequest, type Subject } from './subject';
import { exportCounts, exportLongTable } from './tables';
import { exportTextGrids } from './textgrids';
import { exportRttm, exportSpk } from './turns';

const exporters: Record<ExportKind, (subject: Subject) => Output[] | Promise<Output[]>> = {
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

const knownExtension = /\.(svg|png|pdf|eps|jpe?g|tiff?|[ct]sv|xlsx?|ods|docx?|json|html?)$/i;

export interface ExportResult {
  paths: string[];
  /** What was left out or changed, for the user. */
  notes: string[];
}

/** Writes nothing unless the whole export can be made. */
export async function exportCorpus(request: ExportRequest, context: JobContext): Promise<ExportResult> {
  const { files, progress } = context;
  const notes: string[] = [];
  assertFitsExtension(request);
  progress(0, 'Preparing the export');
  const subject = await readSubject(request, files, (note) => notes.push(note));
  const changes = request.map && describeChanges(request.map, compareWithRecord(subject.corpus, request.map));
  if (changes) notes.push(`${changes} Make it again to bring it up to date.`);
  const outputs = await exporters[request.as](subject);
  await context.outputs.write(outputs, {
    sources: subject.sources,
    onProgress: (fraction) => progress(fraction, 'Writing'),
  });
  const paths = outputs.map(({ path }) => path);
  if (request.as === 'textgrids')
    await rememberCopies(
      files,
      { out: request.out, copies: paths, sources: subject.sources },
      (await RecordingIndex.ofCorpus(files, subject.corpus.path)).folders,
    );
  return { paths, notes };
}

/** A figure in "map.pdf" would be SVG, and no reader would open it. */
function assertFitsExtension({ as, out }: ExportRequest): void {
  const extensions = exportFormats.find(({ id }) => id === as)?.extensions ?? [];
  const given = knownExtension.exec(out)?.[1].toLowerCase();
  if (given === undefined || extensions.length === 0 || extensions.includes(given)) return;
  throw new InputError(
    `This export cannot be a .${given} file. End its name with .${extensions.join(' or .')}.`,
  );
}
