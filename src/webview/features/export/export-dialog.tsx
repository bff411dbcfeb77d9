import { useSignal } from '@preact/signals';
import type { ExportResult } from '../../../analyses/export/export-corpus';
import { exportFormats, type ExportFormat } from '../../../analyses/export/formats';
import { page } from '../../host/connection';
import { runCorpusJob, runMapJob } from '../../host/jobs';
import { glyphScale } from '../../map/glyphs';
import { columnNames, corpus } from '../../state/corpus';
import { styles } from '../../state/labels';
import { activeTab } from '../../state/maps';
import { inform, withProgress } from '../../state/notices';
import type { Notice } from '../../state/page-state';
import { showDialog } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { binding, SelectField } from '../../ui/fields';
import { counted } from '../../ui/format';

const mostNotesShown = 30;

export function ExportDialog() {
  const format = useSignal(exportFormats[0]);
  const chosenExtension = useSignal('');
  const by = useSignal('');
  const { id, description, extensions, usesMap } = format.value;
  const extension = extensions.find((known) => known === chosenExtension.value) ?? extensions.at(0);
  const choose = (chosen: string) =>
    (format.value = exportFormats.find((known) => known.id === chosen) ?? format.value);
  const source = `Labels are from the "${labelColumn.value}" column${usesMap && activeTab.value ? `, and the map is ${activeTab.value.name}` : ''}.`;

  return (
    <Dialog
      title="Export"
      action="Export…"
      onSubmit={() => exportAs(format.value, extension, by.value || undefined)}
    >
      <SelectField
        label="What"
        bind={binding(id, choose)}
        options={exportFormats}
        hint={`${description} ${source}`}
      />
      {extension && extensions.length > 1 && (
        <SelectField
          label="File type"
          bind={binding(extension, (chosen) => (chosenExtension.value = chosen))}
          options={extensions.map((known) => ({ id: known, title: known.toUpperCase() }))}
        />
      )}
      {id === 'counts' && (
        <SelectField
          label="Also count by"
          bind={by}
          options={[
            { id: '', title: 'Nothing else' },
            ...columnNames.value.filter((name) => name !== labelColumn.value),
          ]}
        />
      )}
    </Dialog>
  );
}

async function exportAs(
  { id, title, usesMap }: ExportFormat,
  extension?: string,
  by?: string,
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
    by,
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
