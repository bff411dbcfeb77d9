import { useSignal } from '@preact/signals';
import { range, shuffle } from 'd3-array';
import { InputError } from '../../../base/errors';
import { defineOptions } from '../../../base/options';
import { stop } from '../../sound/player';
import { column, rowCount } from '../../state/corpus';
import { closePanel, openPanel, showDialog } from '../../state/panels';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { OptionFields } from '../../ui/form';
import { useForm } from '../../ui/use-form';
import { Ratings } from './results';
import { isWordCorpus } from './state';
import { TrialForm } from './trial-form';

const defaultSentences = 10;

export function showListeningTest(): void {
  if (!isWordCorpus.value)
    throw new InputError('A listening test needs a corpus made by "Tunemap: Model Prosody in Context".');
  const [heldOut, pauses] = [column('held_out'), column('pause')];
  // Only the last word of a sentence has no pause after it.
  const sentences = range(rowCount.value).filter((row) => heldOut[row] === 'yes' && pauses[row] === '');
  if (sentences.length === 0)
    throw new InputError('The model has learnt from every sentence, so a test would flatter it.');
  showDialog(<StartDialog sentences={sentences} />);
}

function StartDialog({ sentences }: { sentences: number[] }) {
  const options = defineOptions({
    listener: {
      kind: 'text',
      title: 'Listener',
      description: 'Saved with each rating, beside the corpus.',
      required: true,
      // The next listener must not rate under the last one's name.
      once: true,
    },
    count: {
      kind: 'number',
      title: 'Sentences',
      description: `Of the ${sentences.length} that the model has not learnt from.`,
      whole: true,
      min: 1,
      max: sentences.length,
      default: Math.min(defaultSentences, sentences.length),
    },
  });
  const form = useForm('listening-test', options);
  async function start(): Promise<void> {
    const { listener, count } = await form.submit();
    // Every listener gets the same sentences, each in another order.
    const rows = shuffle(
      range(count).map((index) => sentences[Math.floor((index * sentences.length) / count)]),
    );
    stop();
    openPanel({
      title: 'Listening test',
      place: 'cover',
      Content: () => <TestPage listener={listener.trim()} rows={rows} />,
    });
  }
  return (
    <Dialog
      title="Listening test"
      action="Start"
      onSubmit={start}
      extra={<Button onClick={showResults}>Results so far</Button>}
    >
      <OptionFields {...form} />
    </Dialog>
  );
}

function showResults(): void {
  showDialog(
    <Dialog key="results" title="Listening test results">
      <Ratings />
    </Dialog>,
  );
}

function TestPage({ listener, rows }: { listener: string; rows: number[] }) {
  const place = useSignal(0);
  const isDone = place.value === rows.length;
  function leave(): void {
    stop();
    closePanel('cover');
    if (isDone) showResults();
  }
  return (
    <main class="page stack listening-test">
      <div class="row">
        <h1>{isDone ? 'Thank you' : `Sentence ${place.value + 1} of ${rows.length}`}</h1>
        <span class="spacer" />
        <Button primary={isDone} onClick={leave}>
          {isDone ? 'Show results' : 'Leave the test'}
        </Button>
      </div>
      {isDone ? (
        <p>The ratings are saved.</p>
      ) : (
        <TrialForm
          key={place.value}
          listener={listener}
          row={rows[place.value]}
          onSaved={() => place.value++}
        />
      )}
    </main>
  );
}
