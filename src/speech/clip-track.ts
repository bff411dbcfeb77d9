// Tracks for work on the sound of one clip, such as resynthesis, that need not wait for the speaker's range.
import type { RecordingIndex } from '../corpus/recordings/recording-index';
import type { Corpus } from '../corpus/table/corpus';
import type { Sound } from '../formats/audio/sound';
import { readPraatTrack } from '../signal/pitch/praat';
import { frameTime, pitchAt, type PitchTrack } from '../signal/pitch/track';
import { trackPitch } from '../signal/pitch/tracker';
import { CorpusCorrections, findRecording } from './corpus';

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

/** The same for a clip of a row's recording, with its Praat file if it has one, and corrected. */
export async function trackRowClip(
  { corpus, row, index }: { corpus: Corpus; row: number; index: RecordingIndex },
  clip: Sound,
  startSeconds: number,
): Promise<PitchTrack> {
  const recording = await findRecording(index, corpus.files[row]);
  const path = recording.pitch ?? recording.pitchTier;
  const track = trackClip(
    clip,
    startSeconds,
    path === undefined ? undefined : await readPraatTrack(index.files, path),
  );
  const corrections = await CorpusCorrections.read(index.files, corpus.path, [recording], corpus);
  return corrections.applyTo(track, recording, corpus.channel(row));
}

export function delayed(track: PitchTrack, seconds: number): PitchTrack {
  return { ...track, startSeconds: track.startSeconds + seconds };
}
