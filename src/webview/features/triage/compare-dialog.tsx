import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Pair } from '../../../learn/ranker';
import { freshSeed } from '../../../numeric/random';
import { runCorpusJob } from '../../host/jobs';
import { playing, playRow, stop } from '../../sound/player';
import { SoundFailure } from '../../sound/sound-failure';
import { corpus, generation, onSameRows } from '../../state/corpus';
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
  const index = useSignal(0);
  const isSaving = useSignal(false);
  const pair = pairs[index.value];
  useEffect(() => {
    void playRow(pair[0]).then((ended) => ended && playRow(pair[1]));
    return stop;
  }, [pair]);

  /** Without a side, nothing is recorded. */
  async function answer(side?: number): Promise<void> {
    if (isSaving.value) return;
    isSaving.value = true;
    try {
      if (generation.value !== askedAt) throw new Error('The corpus changed on disk. Start comparing again.');
      if (side !== undefined)
        await runCorpusJob(
          'triage.recordComparison',
          { pair: [pair[side], pair[1 - side]] },
          { quick: true },
        );
    } catch (error) {
      closeDialog();
      throw error;
    }
    isSaving.value = false;
    if (index.value + 1 < pairs.length) return void index.value++;
    closeDialog();
    inform('That was the last pair. "Train the Arousal Model" learns from the answers.');
  }

  function onKeyDown({ key, repeat }: KeyboardEvent): void {
    if (!repeat && /^[012]$/.test(key)) attempt(() => answer(key === '0' ? undefined : Number(key) - 1));
  }

  return (
    <Dialog title="Which is more excited?">
      <div class="comparison" onKeyDown={onKeyDown}>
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
          Pair {index.value + 1} of {pairs.length}. Answers are saved at once.
        </span>
      </div>
      <SoundFailure rows={pair} />
    </Dialog>
  );
}
