import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Pair } from '../../../learn/ranker';
import { freshSeed } from '../../../numeric/random';
import { runCorpusJob } from '../../host/jobs';
import { pressOf } from '../../keyboard';
import { playing, playRow, stop } from '../../sound/player';
import { SoundFailure } from '../../sound/sound-failure';
import { corpus, generation, onSameRows } from '../../state/corpus';
import { topRowDigit } from '../../state/keys';
import { attempt, inform } from '../../state/notices';
import { closeDialog, showDialog } from '../../state/panels';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';

const pairsPerSitting = 50;
const sides = ['First', 'Second'];

export async function compareArousal(): Promise<void> {
  if (corpus.value?.readOnly) return inform('This version of the corpus is read-only.');
  const pairs = await onSameRows(
    runCorpusJob('triage.proposeComparisons', { count: pairsPerSitting }, { seed: freshSeed(), quick: true }),
  );
  if (pairs.length === 0) return inform('There are no more pairs to compare.');
  showDialog(<CompareDialog pairs={pairs} askedAt={generation.value} />);
}

/** Names and scores are not shown, since they would steer the ear. */
function CompareDialog({ pairs, askedAt }: { pairs: Pair[]; askedAt: number }) {
  /** For each pair so far, the more excited row first. Undefined for one that could not be told. */
  const answers = useSignal<(Pair | undefined)[]>([]);
  const isSaving = useSignal(false);
  const pair = pairs[Math.min(answers.value.length, pairs.length - 1)];
  useEffect(() => {
    void playRow(pair[0]).then((ended) => ended && playRow(pair[1]));
    return stop;
  }, [pair]);

  /** One at a time, so that a second press cannot answer the next pair. */
  async function store(
    job: 'triage.recordComparison' | 'triage.withdrawComparison',
    ranked: Pair | undefined,
    then: typeof answers.value,
  ): Promise<void> {
    if (isSaving.value) return;
    isSaving.value = true;
    try {
      if (generation.value !== askedAt) throw new Error('The corpus changed on disk. Start comparing again.');
      if (ranked) await runCorpusJob(job, { pair: ranked }, { quick: true });
    } catch (error) {
      closeDialog();
      throw error;
    }
    isSaving.value = false;
    answers.value = then;
    if (then.length < pairs.length) return;
    closeDialog();
    inform('That was the last pair. "Train the Arousal Model" learns from the answers.');
  }

  /** Without a side, nothing is recorded. */
  function answer(side?: number): Promise<void> {
    const ranked: Pair | undefined = side === undefined ? undefined : [pair[side], pair[1 - side]];
    return store('triage.recordComparison', ranked, [...answers.value, ranked]);
  }

  function takeBack(): Promise<void> {
    return store('triage.withdrawComparison', answers.value.at(-1), answers.value.slice(0, -1));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const press = pressOf(event);
    const key = topRowDigit(press) ?? press.key;
    if (press.repeat) return;
    if ((event.ctrlKey || event.metaKey) && key === 'z') attempt(takeBack);
    else if (!press.hasModifier && /^[012]$/.test(key))
      attempt(() => answer(key === '0' ? undefined : Number(key) - 1));
  }

  return (
    <Dialog
      title="Which is more excited?"
      onKeyDown={onKeyDown}
      extra={
        <Button icon="discard" onClick={takeBack}>
          Take back the last
        </Button>
      }
    >
      <div class="comparison">
        {sides.map((name, side) => (
          <Button
            key={name}
            icon={playing.value?.row === pair[side] ? 'unmute' : 'play'}
            onClick={() => playRow(pair[side])}
          >
            Hear the {name.toLowerCase()}
          </Button>
        ))}
        {sides.map((name, side) => (
          <Button key={name} primary shortcut={`${side + 1}`} onClick={() => answer(side)}>
            {name}
          </Button>
        ))}
        <Button shortcut="0" onClick={() => answer()}>
          Cannot tell
        </Button>
        <span class="muted" aria-live="polite">
          Pair {answers.value.length + 1} of {pairs.length}. Answers are saved at once.
        </span>
      </div>
      <SoundFailure rows={pair} />
    </Dialog>
  );
}
