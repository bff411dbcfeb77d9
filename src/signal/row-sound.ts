import { InputError } from '../base/errors';
import type { Files } from '../base/files';
import { describeRow } from '../corpus/table/corpus';
import type { RecordingIndex } from '../corpus/recordings/recording-index';
import { withRecording } from '../formats/audio/read';
import type { Sound, Stretch } from '../formats/audio/sound';

/** The sound of a corpus row, from its `file` cell and its stretch if it has one. */
export async function soundOfRow(index: RecordingIndex, file: string, stretch?: Stretch): Promise<Sound> {
  return readRowSound(index.files, await index.require(file), stretch);
}

/** For a task, which is sent the path that an index has found. */
export function readRowSound(files: Files, path: string, stretch?: Stretch): Promise<Sound> {
  return withRecording(files, path, async (recording) => {
    const sound = await recording.read(stretch);
    if (sound.samples.length > 0) return sound;
    const seconds = recording.durationSeconds.toFixed(2);
    throw new InputError(`${describeRow(path, stretch)} holds no sound: the recording lasts ${seconds} s.`);
  });
}
