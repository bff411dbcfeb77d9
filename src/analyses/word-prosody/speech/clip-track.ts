import type { RecordingIndex } from '../../../corpus/recordings/recording-index';
import type { Sound } from '../../../formats/audio/sound';
import { readPraatTrack } from '../../../signal/pitch/praat';
import { frameTime, pitchAt, type PitchTrack } from '../../../signal/pitch/track';
import { trackPitch } from '../../../signal/pitch/tracker';

/**
 * The track of a clip that starts at `startSeconds`, in the recording's times. Praat's track gives only the pitch:
 * a PitchTier has no levels and stops at its last point, and a Pitch file's levels are not on the tracker's scale.
 */
export function trackClip(clip: Sound, startSeconds: number, fromPraat?: PitchTrack): PitchTrack {
  const track = delayed(trackPitch(clip), startSeconds);
  if (!fromPraat) return track;
  const f0Hz = track.f0Hz.map((_, frame) => pitchAt(fromPraat, frameTime(track, frame)));
  return { ...track, f0Hz, voicing: f0Hz.map((hertz) => Number(hertz > 0)) };
}

/** From the Pitch file or PitchTier of a corpus's recording, if it has one. */
export async function findPraatTrack(index: RecordingIndex, file: string): Promise<PitchTrack | undefined> {
  const path = (await index.find(file, 'pitch')) ?? (await index.find(file, 'pitchTier'));
  return path === undefined ? undefined : readPraatTrack(index.files, path);
}

export function delayed(track: PitchTrack, seconds: number): PitchTrack {
  return { ...track, startSeconds: track.startSeconds + seconds };
}
