import { useSignal } from '@preact/signals';
import { group } from 'd3-array';
import type { ExportResult } from '../../../analyses/export/export-corpus';
import { exportFormats, type ExportFormat } from '../../../analyses/export/formats';
import { exportOptions } from '../../../analyses/export/options';
import type { ExportRequest, FigureColoring } from '../../../analyses/export/subject';
import { defineOptions, type Values } from '../../../base/options';
import { page } from '../../host/connection';
import { runCorpusJob, runMapJob } from '../../host/jobs';
import { glyphScale } from '../../map/glyphs';
import { coloring, coloringTitle, isColoredByLabel } from '../../state/coloring';
import { columnNames, corpus, hasContours } from '../../state/corpus';
import { passes, passingRows } from '../../state/filter';
import { styles } from '../../state/labels';
import { activeTab } from '../../state/maps';
import { inform, withProgress } from '../../state/notices';
import type { Notice } from '../../state/page-state';
import { showDialog } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { binding, Checkbox } from '../../ui/fields';
import { OptionFields } from '../../ui/form';
import { counted } from '../../ui/format';
import { useForm } from '../../ui/use-form';

const mostNotesShown = 30;

/** On the command line the file's name gives its type. */
const options = defineOptions({
  as: { ...exportOptions.as, default: 'figure' },
  extension: { kind: 'text', title: 'File type', required: true },
  by: exportOptions.by,
});

export function ExportDialog() {
  const form = useForm('export', options, hasContours.value ? {} : { as: 'counts' });
  const [isFiltered, isColored] = [useSignal(true), useSignal(true)];
  const format = exportFormats.find(({ id }) => id === form.given.as) ?? exportFormats[0];
  const { id, description, extensions, usesMap, takesRows } = format;
  const canFilter = takesRows && passes.value !== undefined;
  const canColor = id === 'figure' && !isColoredByLabel.value;
  const extension = extensions.find((known) => known === form.given.extension) ?? extensions.at(0);
  const source = `Labels are from the "${labelColumn.value}" column${usesMap && activeTab.value ? `, and the map is ${activeTab.value.name}` : ''}.`;

  async function submit(): Promise<void> {
    const { by } = await form.submit({ extension: extension ?? '' });
    await exportAs(format, extension, () => ({
      by,
      rows: canFilter && isFiltered.value ? passingRows.value : undefined,
      coloring: canColor && isColored.value ? figureColoring() : undefined,
    }));
  }

  return (
    <Dialog title="Export" action="Export…" onSubmit={submit}>
      <OptionFields
        options={options}
        values={binding<Values>({ ...form.given, extension }, (values) => (form.values.value = values))}
        fields={{
          as: { hint: `${description} ${source}` },
          extension: {
            offers: extensions.map((known) => ({ id: known, title: known.toUpperCase() })),
            hidden: extensions.length < 2,
          },
          by: { offers: columnNames.value.filter((name) => name !== labelColumn.value) },
        }}
      />
      {canFilter && (
        <Checkbox bind={isFiltered}>
          Only the {counted(passingRows.value.length, 'row')} that the filter shows
        </Checkbox>
      )}
      {passes.value && !takesRows && <small>This export has every row, whatever the filter.</small>}
      {canColor && <Checkbox bind={isColored}>Coloured by {coloringTitle.value}, as the map is now</Checkbox>}
    </Dialog>
  );
}

function figureColoring(): FigureColoring {
  const { colorOf, categories, scale, cells = [] } = coloring.value;
  const rows = group(cells.keys(), (row) => cells[row]);
  return {
    title: coloringTitle.value,
    colors: cells.map((_, row) => colorOf(row)),
    categories: categories?.map(({ label, color }) => ({ name: label, color, rows: rows.get(label) ?? [] })),
    scale,
  };
}

async function exportAs(
  { id, title, usesMap }: ExportFormat,
  extension: string | undefined,
  // Read after the file dialog, since the rows may be renumbered while that is open.
  choices: () => Pick<ExportRequest, 'by' | 'rows' | 'coloring'>,
): Promise<void> {
  const map = usesMap ? activeTab.value : undefined;
  if (map?.progress !== undefined) throw new Error(`Wait until the ${map.name} map is finished.`);
  const stem = corpus.value?.fileName.replace(/\.[^.]*$/, '');
  const out = await page.pickPath(
    extension
      ? {
          kind: 'save',
          title: `Export: ${title}`,
          suggestion: `${stem}-${id}.${extension}`,
          extensions: [extension],
        }
      : { kind: 'folder', title: `Export: ${title}` },
  );
  if (out === undefined) throw new DOMException('No place was chosen.', 'AbortError');

  const input = {
    as: id,
    out,
    ...choices(),
    column: labelColumn.value,
    labelSet: styles.value,
    glyphScale: glyphScale.value,
  };
  const result = await withProgress('Exporting', (context) =>
    map
      ? runMapJob('export.exportCorpus', map.name, input, context)
      : runCorpusJob('export.exportCorpus', input, context),
  );
  const summary =
    result.paths.length > 2
      ? `Wrote ${counted(result.paths.length, 'file')} in ${out}`
      : `Wrote ${result.paths.join(' and ')}`;
  const open = extension ? { title: 'Open', run: () => page.openFile(out) } : undefined;
  if (result.notes.length > 0) showDialog(<NotesDialog summary={summary} notes={result.notes} open={open} />);
  else inform(summary, open);
}

function NotesDialog({
  summary,
  notes,
  open,
}: { summary: string; open: Notice['action'] } & Pick<ExportResult, 'notes'>) {
  return (
    <Dialog title="Exported" extra={open && <Button onClick={open.run}>{open.title}</Button>}>
      <p>{summary}</p>
      <ul>
        {notes.slice(0, mostNotesShown).map((note, index) => (
          <li key={index}>{note}</li>
        ))}
        {notes.length > mostNotesShown && <li>And {notes.length - mostNotesShown} more.</li>}
      </ul>
    </Dialog>
  );
}
