import { tracksOptions } from '../../../analyses/triage/options';
import { counted } from '../../../base/display-text';
import { runCorpusJob } from '../../host/jobs';
import { inform, withProgress } from '../../state/notices';
import { Dialog } from '../../ui/dialog';
import { OptionFields } from '../../ui/form';
import { useForm } from '../../ui/use-form';

export function ExportTracksDialog() {
  const form = useForm('triage.tracks', tracksOptions);

  async function write(): Promise<void> {
    const input = await form.submit();
    const paths = await withProgress('Exporting', (context) =>
      runCorpusJob('triage.exportTracks', input, context),
    );
    inform(`Wrote ${counted(paths.length, 'file')} to ${input.out}.`);
  }

  return (
    <Dialog title="Export label tracks" action="Export…" onSubmit={write}>
      <OptionFields {...form} />
    </Dialog>
  );
}
