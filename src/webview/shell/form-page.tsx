import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { isCorpusOption, type Values } from '../../base/options';
import type { FieldContexts, FormRequests } from '../../protocol/form';
import { connect, listen } from '../host/connection';
import { attempt } from '../state/notices';
import { Button } from '../ui/button';
import { binding } from '../ui/fields';
import { askForPaths, OptionFields, shownPath } from '../ui/form';
import { Awaited, ErrorText, ProgressBar, useOutcome } from '../ui/status';
import { useSettledOutcome } from '../ui/use-settled-outcome';

const host = connect<FormRequests>('form');

/** The page of `showForm`. */
export function FormPage() {
  useEffect(() => listen(), []);
  const outcome = useOutcome(() => host.open(), []);
  return (
    <main class="page form-page">
      <Awaited outcome={outcome}>{(form) => <JobForm {...form} />}</Awaited>
    </main>
  );
}

interface Run {
  cancel?: AbortController;
  fraction?: number;
  message?: string;
  error?: unknown;
}

function JobForm(form: ReturnType<FormRequests['open']>) {
  const { title, about, action, subject, home, options } = form;
  const values = useSignal(form.values);
  // The fields start afresh with the settings of another corpus.
  const corpus = useSignal<unknown>(undefined);
  const run = useSignal<Run>({});
  const prepared = useSettledOutcome(() => host.prepare(values.value), values.value);
  // A pattern that is half typed is refused, and the other fields must not lose their choices meanwhile.
  const fields = useRef<FieldContexts>({});
  fields.current = prepared.value?.fields ?? fields.current;
  // An error goes when a value changes, since that may be its cause.
  useEffect(() => void (run.value = {}), [values.value]);

  async function change(next: Values): Promise<void> {
    const key = Object.keys(options).find(
      (name) => isCorpusOption(options[name]) && next[name] !== values.value[name],
    );
    values.value = next;
    if (key === undefined) return;
    values.value = { ...next, ...(await host.storedWith(next[key] as string)) };
    corpus.value = next[key];
  }

  async function submit(): Promise<void> {
    const shown = Object.entries(values.value).filter(([key]) => !fields.current[key]?.hidden);
    const cancel = new AbortController();
    try {
      const complete = await askForPaths(options, Object.fromEntries(shown));
      run.value = { cancel };
      const onProgress = (fraction: number, message?: string) => (run.value = { cancel, fraction, message });
      await host.submit(complete, { signal: cancel.signal, onProgress });
    } catch (error) {
      run.value = error instanceof DOMException ? {} : { error };
    }
  }

  const { cancel, fraction, message, error = prepared.error ?? prepared.value?.problem } = run.value;
  return (
    <form class="fields" onSubmit={(event) => (event.preventDefault(), void submit())}>
      <h1>{title}</h1>
      <p>{about}</p>
      <p>
        From <code>{shownPath(subject, home)}</code>
      </p>
      <fieldset class="fields" disabled={!!cancel}>
        {prepared.progress === undefined && (
          <OptionFields
            key={corpus.value}
            options={options}
            values={binding(values.value, (next) => attempt(() => change(next)))}
            fields={fields.current}
            home={home}
          />
        )}
      </fieldset>
      {error !== undefined && <ErrorText error={error} />}
      {cancel && <ProgressBar fraction={fraction} />}
      <div class="row">
        <Button primary submit disabled={!!cancel}>
          {action}
        </Button>
        {cancel && <Button onClick={() => cancel.abort()}>Cancel</Button>}
        <span class="muted">{message}</span>
      </div>
    </form>
  );
}
