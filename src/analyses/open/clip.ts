import type { JobContext } from '../../base/job';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { soundOfRow } from '../../signal/row-sound';

/** A row that names hours of audio must not be decoded whole for a click. */
const longestClipSeconds = 120;
/** Listing a large folder for every click would be slow, and a file that was just added should still be found. */
const indexLifeMs = 20_000;

let recent: { corpusPath: string; index: RecordingIndex; madeAt: number } | undefined;

export interface ClipRequest {
  corpusPath: string;
  file: string;
  stretch?: Stretch;
  channel?: number;
}

export async function cutClip(
  { corpusPath, file, stretch, channel }: ClipRequest,
  { files }: JobContext,
): Promise<Sound> {
  if (recent?.corpusPath !== corpusPath || Date.now() - recent.madeAt > indexLifeMs) {
    recent = { corpusPath, index: await RecordingIndex.ofCorpus(files, corpusPath), madeAt: Date.now() };
  }
  const { startSeconds = 0, endSeconds = Infinity } = stretch ?? {};
  try {
    return await soundOfRow(
      recent.index,
      file,
      {
        startSeconds,
        endSeconds: Math.min(endSeconds, startSeconds + longestClipSeconds),
      },
      channel,
    );
  } catch (error) {
    recent = undefined;
    throw error;
  }
}

/** The first place where a corpus's recordings are looked for. */
export async function recordingsFolderOf(
  { corpusPath }: { corpusPath: string },
  { files }: JobContext,
): Promise<string> {
  return (await RecordingIndex.ofCorpus(files, corpusPath)).folders[0];
}
