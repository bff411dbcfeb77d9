import { isInputError } from '../base/errors';
import type { Files } from '../base/files';
import { recordingCheck } from '../corpus/contours/checksum';
import type { RecordingFiles } from '../corpus/recordings/list';
import type { Stretch } from '../formats/audio/sound';

export interface Recording extends RecordingFiles {
  /**
   * Checksums of its sound, Pitch file and PitchTier, in that order, as far as it has them. A row stores the first
   * and is this recording's if it has any, so sound can be added to a corpus that was made from Pitch files.
   */
  checks: string[];
}

/** A recording, or a part of one, that gives no row. */
export interface Skipped {
  file: string;
  stretch?: Stretch;
  text?: string;
  reason: string;
}

/** Most of a small file's time is spent waiting for the disk. */
const filesAtOnce = 16;

export function hasPitch({ audio, pitch, pitchTier }: Partial<RecordingFiles>): boolean {
  return (audio ?? pitch ?? pitchTier) !== undefined;
}

/** Adds the checksums by which a recording is known under any name. */
export async function identify(files: Files, listed: readonly RecordingFiles[]): Promise<Recording[]> {
  const checkOf = async (path: string | undefined): Promise<string[]> => {
    try {
      return path === undefined ? [] : [recordingCheck(await files.contentHash(path))];
    } catch (error) {
      // Tracking will say why it cannot be read.
      if (isInputError(error)) return [];
      throw error;
    }
  };
  const recordings: Recording[] = [];
  for (let first = 0; first < listed.length; first += filesAtOnce) {
    const batch = listed.slice(first, first + filesAtOnce).map(async (found) => ({
      ...found,
      checks: (await Promise.all([found.audio, found.pitch, found.pitchTier].map(checkOf))).flat(),
    }));
    recordings.push(...(await Promise.all(batch)));
  }
  return recordings;
}
