import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Timeline } from '../../../analyses/triage/timeline';
import type { Stretch } from '../../../formats/audio/sound';
import { runCorpusJob, runJob } from '../../host/jobs';
import { playing, playSound, type Playback } from '../../sound/player';
import { column } from '../../state/corpus';
import { attempt } from '../../state/notices';
import type { Panel } from '../../state/page-state';
import { showDialog } from '../../state/panels';
import { setFocus } from '../../state/selection';
import { focus } from '../../state/targets';
import { Button } from '../../ui/button';
import { Awaited, useOutcome } from '../../ui/status';
import { ChooseDialog } from './choose-dialog';
import { hearMostExcited, numberAt } from './segments';
import { shownKinds, TimelineStrip } from './timeline-strip';
import { TrainDialog } from './train-dialog';

const closeUpSeconds = 90;
const heardSeconds = 10;

export const timelinePanel: Panel = { title: 'Timeline', place: 'bottom', Content: TimelinePanel };

function TimelinePanel() {
  const file = column('file')[focus.value ?? 0];
  const outcome = useOutcome(
    (context) => runCorpusJob('triage.timelineOf', { file }, context),
    [file, column('scored_by'), column('arousal')],
  );
  return (
    <div class="timeline">
      <div class="row wrap">
        <strong class="name">{file}</strong>
        <Button primary onClick={hearMostExcited}>
          Hear the most excited
        </Button>
        <Button onClick={() => showDialog(<ChooseDialog />)}>Choose to label…</Button>
        <Button onClick={() => showDialog(<TrainDialog />)}>Train…</Button>
      </div>
      <Awaited outcome={outcome}>
        {(timeline) => <Strips key={file} file={file} timeline={timeline} />}
      </Awaited>
      <div class="row wrap">
        {[...shownKinds, 'arousal'].map((kind) => (
          <span key={kind} class="key">
            <i class={kind} />
            {kind === 'arousal' && outcome.value?.isRule ? 'arousal, by a rule' : kind}
          </span>
        ))}
      </div>
    </div>
  );
}

function stretchOf(row: number | undefined): Stretch | undefined {
  if (row === undefined || Number.isNaN(numberAt(row, 'start') + numberAt(row, 'end'))) return undefined;
  return { startSeconds: numberAt(row, 'start'), endSeconds: numberAt(row, 'end') };
}

function Strips({ file, timeline }: { file: string; timeline: Timeline }) {
  const { durationSeconds, corpusPath } = timeline;
  const centre = useSignal(0);
  const clicked = useSignal<{ playback?: Playback; fromSeconds: number }>({ fromSeconds: 0 });
  const selected = stretchOf(focus.value);
  const startSeconds = Math.max(
    0,
    Math.min(centre.value - closeUpSeconds / 2, durationSeconds - closeUpSeconds),
  );
  const closeUp = { startSeconds, endSeconds: Math.min(durationSeconds, startSeconds + closeUpSeconds) };
  useEffect(() => {
    if (
      selected &&
      (selected.startSeconds < closeUp.startSeconds || selected.endSeconds > closeUp.endSeconds)
    )
      centre.value = selected.startSeconds;
  }, [focus.value]);

  /** Music and noise can be heard too, so this plays the recording and not a row. */
  async function hear(fromSeconds: number): Promise<void> {
    const row = column('file').findIndex(
      (own, at) => own === file && numberAt(at, 'start') <= fromSeconds && fromSeconds < numberAt(at, 'end'),
    );
    if (row >= 0) setFocus(row);
    const stretch = { startSeconds: fromSeconds, endSeconds: fromSeconds + heardSeconds };
    void playSound(await runJob('open.cutClip', { corpusPath, file, stretch }, { quick: true }));
    clicked.value = { playback: playing.peek(), fromSeconds };
  }

  const playback = playing.value;
  const isOwnRow = playback?.row !== undefined && playback.row === focus.value;
  const fromSeconds = isOwnRow
    ? selected?.startSeconds
    : playback === clicked.value.playback
      ? clicked.value.fromSeconds
      : undefined;
  const heard = playback && fromSeconds !== undefined ? { playback, fromSeconds } : undefined;
  return (
    <>
      {durationSeconds > closeUpSeconds && (
        <TimelineStrip
          label="The whole recording"
          timeline={timeline}
          span={{ startSeconds: 0, endSeconds: durationSeconds }}
          marked={closeUp}
          onPick={(seconds) => attempt(() => hear((centre.value = seconds)))}
        />
      )}
      <TimelineStrip
        label="Close-up"
        timeline={timeline}
        span={closeUp}
        marked={selected}
        heard={heard}
        onPick={(seconds) => attempt(() => hear(seconds))}
      />
    </>
  );
}
