import { InputError } from '../base/errors';
import type { Files } from '../base/files';
import { describeRow } from '../corpus/table/corpus';
import type { RecordingIndex } from '../corpus/recordings/recording-index';
import type { Sound, Stretch } from '../formats/audio/sound';
import { withSpeech } from './channels/read';

/** The sound of a corpus row, from its `file` cell, and its stretch and channel if it has them. */
export async function soundOfRow(
  index: RecordingIndex,
  file: string,
  stretch?: Stretch,
  channel?: number,
): Promise<Sound> {
  return readRowSound(index.files, await index.require(file), stretch, channel);
}

/** For a task, which is sent the path that an index has found. */
export function readRowSound(
  files: Files,
  path: string,
  stretch?: Stretch,
  channel?: number,
): Promise<Sound> {
  return withSpeech(files, { path, channel }, async (recording) => {
    const sound = await recording.read(stretch);
    if (sound.samples.length > 0) return sound;
    const seconds = recording.durationSeconds.toFixed(2);
    throw new InputError(`${describeRow(path, stretch)} holds no sound: the recording lasts ${seconds} s.`);
  });
}
