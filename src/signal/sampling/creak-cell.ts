import type { Stretch } from '../../formats/audio/sound';
import { runsWhere } from '../pitch/runs';
import { frameTime, sliceTrack, type PitchTrack } from '../pitch/track';
import { voicedStretch } from './voiced-stretch';

/** Less than this is a glottal stop or a rough onset. */
const leastSeconds = 0.05;
/** Creak that stops this near the end of the speech is final. */
const finalSeconds = 0.05;

/** The stretches of creak that are long enough to be heard as such. */
export function creakStretches(track: PitchTrack): Stretch[] {
  return runsWhere(track.f0Hz.length, (frame) => track.creak?.[frame] === 1)
    .map(({ first, end }) => ({
      startSeconds: frameTime(track, first - 0.5),
      endSeconds: frameTime(track, end - 0.5),
    }))
    .filter(({ startSeconds, endSeconds }) => endSeconds - startSeconds >= leastSeconds);
}

export function creakCell(recording: PitchTrack, stretch?: Stretch): '' | 'none' | 'inside' | 'final' {
  if (!recording.creak) return '';
  const track = stretch ? sliceTrack(recording, stretch) : recording;
  const { first, end } = voicedStretch(track);
  if (!(track.f0Hz[end - 1] > 0)) return 'final';
  const [startSeconds, endSeconds] = [frameTime(track, first), frameTime(track, end)];
  const last = creakStretches(sliceTrack(track, { startSeconds, endSeconds })).at(-1);
  if (!last) return 'none';
  return endSeconds - last.endSeconds < finalSeconds ? 'final' : 'inside';
}
