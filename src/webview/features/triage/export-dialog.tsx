import { useSignal } from '@preact/signals';
import { counted } from '../../../base/display-text';
import { page } from '../../host/connection';
import { runCorpusJob } from '../../host/jobs';
import { inform, withProgress } from '../../state/notices';
import { Dialog } from '../../ui/dialog';
import { SelectField } from '../../ui/fields';

const formats = [
  { id: 'textgrid', title: 'Praat TextGrids' },
  { id: 'audacity', title: 'Audacity labels' },
] as const;

export function ExportTracksDialog() {
  const format = useSignal<(typeof formats)[number]['id']>('textgrid');

  async function write(): Promise<void> {
    const out = await page.pickPath({ kind: 'folder', title: 'Export Label Tracks' });
    if (!out) return;
    const paths = await withProgress('Exporting', (context) =>
      runCorpusJob('triage.exportTracks', { out, format: format.value }, context),
    );
    inform(`Wrote ${counted(paths.length, 'file')} to ${out}.`);
  }

  return (
    <Dialog title="Export label tracks" action="Export…" onSubmit={write}>
      <SelectField
        label="Format"
        bind={format}
        options={formats}
        hint="A file for each recording, with speech, music, noise, arousal, peaks and labels."
      />
    </Dialog>
  );
}
