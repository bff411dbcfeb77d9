import { groups } from 'd3-array';
import { useEffect, useRef } from 'preact/hooks';
import type { ExtractInput } from '../../../analyses/extract/settings';
import type { ExtractReport } from '../../../analyses/extract/extract';
import { Button } from '../../ui/button';
import { counted } from '../../ui/format';
import { ErrorText, ProgressBar, useOutcome } from '../../ui/status';
import { Note } from './examples';
import { host } from './host';

type Skipped = ExtractReport['skipped'];

/** Up to this many are listed unfolded. */
const fewSkipped = 12;

/** Starts the extraction, and cancels it if the user goes back. */
export function Run({
  input,
  shownOut,
  onBack,
}: {
  input: ExtractInput;
  shownOut: string;
  onBack: () => unknown;
}) {
  const { progress, error, value } = useOutcome((context) => host.create(input, context), [input]);
  const section = useRef<HTMLElement>(null);
  useEffect(() => section.current?.querySelector('button')?.focus(), [progress === undefined]);
  const hasRows = !!value?.rowCount;
  return (
    <section ref={section} class="run">
      <div class="stack" role="status">
        {progress !== undefined && <p class="headline">Tracking pitch…</p>}
        {value && (
          <p class="headline">
            {hasRows
              ? `${shownOut} has ${counted(value.rowCount, 'contour')}.`
              : 'No recording gave a contour, so nothing was written.'}
          </p>
        )}
        {value?.notes.map((note) => (
          <Note key={note} text={note} />
        ))}
      </div>
      {progress !== undefined && <ProgressBar fraction={progress} />}
      {error !== undefined && <ErrorText error={error} />}
      <div class="row">
        {hasRows && (
          <Button primary onClick={() => host.openMap(input.out)}>
            Open the map
          </Button>
        )}
        <Button onClick={onBack}>{progress === undefined ? 'Back to the settings' : 'Cancel'}</Button>
      </div>
      {value && value.skipped.length > 0 && <SkippedList skipped={value.skipped} />}
    </section>
  );
}

function SkippedList({ skipped }: { skipped: Skipped }) {
  return (
    <section class="stack">
      <h2>{skipped.length.toLocaleString('en')} skipped</h2>
      {groups(skipped, ({ reason }) => reason).map(([reason, items]) => (
        <details key={reason} open={items.length <= fewSkipped}>
          <summary>
            {reason} <span class="muted">({items.length.toLocaleString('en')})</span>
          </summary>
          <pre>{items.map(describe).join('\n')}</pre>
        </details>
      ))}
    </section>
  );
}

function describe({ file, stretch, text }: Skipped[number]): string {
  return [file, stretch && `${stretch.startSeconds}–${stretch.endSeconds} s`, text]
    .filter(Boolean)
    .join('  ');
}
