import { signal } from '@preact/signals';
import { scaleLinear } from 'd3-scale';
import type { Sound, Stretch } from '../../../formats/audio/sound';
import { hum } from '../../../signal/pitch/hum';
import { pitchAt } from '../../../signal/pitch/track';
import { runJob } from '../../host/jobs';
import { playing, playSound, type Playback } from '../../sound/player';
import type { RowPitch } from './row-pitch';

const started = signal<{ playback?: Playback; row: number; startSeconds: number } | undefined>(undefined);

/** Where in the row's recording the sound that is playing began. Undefined if it is another's. */
export function playbackStart({ row, inspection }: RowPitch): number | undefined {
  if (playing.value?.row === row) return inspection.stretch?.startSeconds ?? 0;
  const own = started.value;
  return playing.value && own?.playback === playing.value && own.row === row ? own.startSeconds : undefined;
}

export async function playStretch({ row, inspection }: RowPitch, stretch: Stretch): Promise<void> {
  const { corpusPath, file, channel } = inspection.recording;
  play(await runJob('open.cutClip', { corpusPath, file, stretch, channel }, { quick: true }), row, stretch);
}

/** Hums what a correction changes: the track, or another program's stored points where the track is voiced. */
export function humStretch({ row, track, points, isOurs }: RowPitch, stretch: Stretch): void {
  const known = isOurs ? [] : points.filter(({ hertz }) => hertz > 0);
  const stored = scaleLinear(
    known.map(({ seconds }) => seconds),
    known.map(({ hertz }) => hertz),
  ).clamp(true);
  const tune = (seconds: number): number =>
    pitchAt(track, seconds) && (known.length > 1 ? stored(seconds) : pitchAt(track, seconds));
  play(hum(tune, stretch), row, stretch);
}

function play(sound: Sound, row: number, { startSeconds }: Stretch): void {
  void playSound(sound);
  started.value = { playback: playing.peek(), row, startSeconds };
}
