import { useEffect } from 'preact/hooks';
import { formatClock } from '../../../formats/clock';
import { parseDecimal } from '../../../formats/numbers';
import { runCorpusJob } from '../../host/jobs';
import { playRow } from '../../sound/player';
import { column, hasColumn, onSameRows, rowName } from '../../state/corpus';
import { inform, withProgress } from '../../state/notices';
import { settings } from '../../state/preferences';
import { startQueue } from '../../state/queue';
import { focus } from '../../state/targets';
import { Button } from '../../ui/button';

const similarCount = 30;

export function isTriaged(): boolean {
  return hasColumn('scored_by');
}

/** NaN for an empty cell. */
export function numberAt(row: number, name: string): number {
  return parseDecimal(column(name)[row], ';');
}

function playPeak(row: number): Promise<boolean> {
  return playRow(row, Math.max(0, numberAt(row, 'peak_start') - (numberAt(row, 'start') || 0)) || 0);
}

export function hearMostExcited(): void {
  const scores = column('arousal').map((_, row) => numberAt(row, 'arousal'));
  const rows = [...scores.keys()].filter((row) => !Number.isNaN(scores[row]));
  startQueue({
    title: 'Most excited',
    rows: rows.sort((a, b) => scores[b] - scores[a]),
    explain: (row) => <PeakNote row={row} />,
  });
}

function PeakNote({ row }: { row: number }) {
  useEffect(() => {
    if (settings.peek().playOnSelect) void playPeak(row);
  }, [row]);
  return (
    <>
      Arousal {numberAt(row, 'arousal').toFixed(2)} at {formatClock(numberAt(row, 'peak_start'))}
    </>
  );
}

export async function moreLikeThis(): Promise<void> {
  const row = focus.value;
  if (row === undefined) return inform('Select a segment first.');
  const similar = await withProgress('Finding the same emotion', (context) =>
    onSameRows(runCorpusJob('triage.findSimilar', { row, count: similarCount }, context)),
  );
  startQueue({
    title: `Like ${rowName(row)}`,
    rows: similar.map((found) => found.row),
    explain: (_, index) => `Likeness ${similar[index].likeness.toFixed(2)}`,
  });
}

export function SegmentDetails({ row, onTimeline }: { row: number; onTimeline: () => void }) {
  const [arousal, scoredBy] = [numberAt(row, 'arousal'), column('scored_by')[row]];
  const isScored = !Number.isNaN(arousal);
  return (
    <section class="triage-details" aria-label="Arousal">
      <p>
        {isScored
          ? `Arousal ${arousal.toFixed(2)}, by ${scoredBy === 'rule' ? 'a rule' : scoredBy}.`
          : 'Not scored.'}{' '}
        <span class="muted">
          SNR {column('snr')[row]} dB{column('noisy')[row] === 'yes' && ', too noisy'}.
        </span>
      </p>
      <div class="row wrap">
        {isScored && (
          <Button icon="play" onClick={() => playPeak(row)}>
            Peak
          </Button>
        )}
        <Button onClick={onTimeline}>Timeline</Button>
        <Button onClick={moreLikeThis}>Same emotion</Button>
      </div>
    </section>
  );
}
