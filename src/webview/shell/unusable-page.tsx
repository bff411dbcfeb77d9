import type { Failure } from '../../protocol/messages';
import { editor, page } from '../host/connection';
import { HostError } from '../host/host-error';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/status';

export function UnusablePage({ failure }: { failure: Failure }) {
  return (
    <main class="page stack">
      <h1>This file cannot be shown as a contour map</h1>
      <ErrorText error={new HostError(failure)} />
      <p>
        A corpus is a table with a <code>file</code> column, which names each recording. For a map, an{' '}
        <code>f0</code> column holds its pitch as a list such as <code>[182.5, 190.1, 204.7]</code>.
      </p>
      <div class="row wrap">
        <Button primary onClick={() => editor.openAsText(undefined)}>
          Open as text
        </Button>
        <Button onClick={() => page.runCommand('importTable')}>Import a table of pitch points…</Button>
        <Button onClick={() => page.runCommand('createCorpus')}>Create a corpus from recordings…</Button>
      </div>
    </main>
  );
}
