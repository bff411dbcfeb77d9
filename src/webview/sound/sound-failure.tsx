import { messageOf } from '../../base/errors';
import { editor } from '../host/connection';
import { preference } from '../state/preferences';
import { Button, Icon } from '../ui/button';
import { Fold } from '../ui/fold';
import { ErrorText } from '../ui/status';
import { forgetSounds, playRow, soundFailure } from './player';

const showsPaths = preference('pathsTried', true);

export function SoundFailure({ rows }: { rows: readonly number[] }) {
  if (!soundFailure.value || !rows.includes(soundFailure.value.row)) return null;
  const { row, error, isHummed } = soundFailure.value;
  if (!isHummed) return <ErrorText error={error} />;
  return (
    <div class="stack">
      <p role="status">
        <Icon name="info" /> There is no recording, so the contour is hummed.
      </p>
      <Button onClick={() => locateRecordings(row)}>Locate the recordings…</Button>
      <Fold title="Where Tunemap looked" isOpen={showsPaths}>
        <small class="wraps">{messageOf(error)}</small>
      </Fold>
    </div>
  );
}

async function locateRecordings(row: number): Promise<void> {
  if (!(await editor.locateRecordings())) return;
  forgetSounds();
  await playRow(row);
}
