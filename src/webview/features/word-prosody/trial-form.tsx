// One trial of a MUSHRA test (ITU-R BS.1534): the reference, and every version under a letter.
import { useSignal } from '@preact/signals';
import { shuffle } from 'd3-array';
import { useMemo } from 'preact/hooks';
import type { SentenceSounds } from '../../../analyses/word-prosody/row-jobs';
import { byVersion, versions, type Version } from '../../../analyses/word-prosody/settings';
import { runCorpusJob } from '../../host/jobs';
import { playSound, stop } from '../../sound/player';
import { Button } from '../../ui/button';
import { Awaited, ErrorText, useOutcome } from '../../ui/status';

const grades = ['Bad', 'Poor', 'Fair', 'Good', 'Excellent'];

interface TrialProps {
  listener: string;
  onSaved: () => void;
}

export function TrialForm({ row, ...rest }: TrialProps & { row: number }) {
  const outcome = useOutcome(
    (context) => runCorpusJob('word-prosody.renderSentence', { row }, { ...context, quick: true }),
    [row],
  );
  return <Awaited outcome={outcome}>{(sentence) => <Sliders sentence={sentence} {...rest} />}</Awaited>;
}

function Sliders({ sentence, listener, onSaved }: TrialProps & { sentence: SentenceSounds }) {
  const order = useMemo(() => shuffle([...versions]), []);
  const heard = useSignal<readonly Version[]>([]);
  // A slider that was never moved is no rating.
  const ratings = useSignal(byVersion(() => NaN));
  const saving = useSignal<{ busy?: boolean; error?: unknown }>({});
  const isComplete = versions.every((version) => Number.isFinite(ratings.value[version]));

  function play(version: Version): void {
    heard.value = [...heard.value, version];
    void playSound(sentence.sounds[version]);
  }

  function save(): void {
    stop();
    saving.value = { busy: true };
    const trial = { listener, sentence: sentence.name, ...ratings.value };
    runCorpusJob('word-prosody.saveTrial', { trial }, { quick: true }).then(
      onSaved,
      (error: unknown) => (saving.value = { error }),
    );
  }

  return (
    <>
      <p>
        Hear each version, and rate how well its melody, rhythm and stress suit the words. One is the
        reference itself, and deserves 100.
      </p>
      <blockquote>{sentence.text}</blockquote>
      <div class="sliders">
        <Button icon="play" onClick={() => playSound(sentence.sounds.natural)}>
          Reference
        </Button>
        <div class="grades muted" aria-hidden="true">
          {grades.map((grade) => (
            <span key={grade}>{grade}</span>
          ))}
        </div>
        <span />
        {order.map((version, index) => {
          const [letter, rating] = ['ABCD'[index], ratings.value[version]];
          const rate = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
            ratings.value = { ...ratings.value, [version]: currentTarget.valueAsNumber };
          };
          return [
            <Button icon="play" onClick={() => play(version)}>
              {letter}
            </Button>,
            <input
              type="range"
              aria-label={`Rating of ${letter}`}
              value={Number.isNaN(rating) ? 50 : rating}
              disabled={!heard.value.includes(version)}
              onInput={rate}
              onClick={rate}
            />,
            <span class="number">{Number.isNaN(rating) ? '–' : rating}</span>,
          ];
        })}
      </div>
      {saving.value.error !== undefined && <ErrorText error={saving.value.error} />}
      <div class="row">
        <span class="spacer" />
        <Button primary disabled={!isComplete || saving.value.busy} onClick={save}>
          Save and go on
        </Button>
      </div>
    </>
  );
}
