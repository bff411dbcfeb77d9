// A TextGrid holds only times. Whether they are those of the sound beside it can be told from its length alone.
import { basename } from 'node:path';
import { InputError, isInputError } from '../base/errors';
import type { Files } from '../base/files';
import type { RecordingFiles } from '../corpus/recordings/list';
import type { RecordingIndex } from '../corpus/recordings/recording-index';
import { withRecording } from '../formats/audio/read';
import { readTextGrid } from '../formats/praat/read-textgrid';
import type { TextGrid, TimeSpan } from '../formats/praat/textgrid';

export type TierSource = Partial<
  Pick<RecordingFiles, 'textGrid' | 'audio' | 'pitch' | 'pitchTier' | 'problem'>
>;

/** Aligners drop the last few frames of a sound. */
export const endToleranceSeconds = 0.06;
/** AAC fills up its last frame with silence. */
const aacFrameSamples = 1024;
const aacEndings = /\.(aac|m4a|mp4|mov)$/i;

/** Every analysis reads a recording's tiers through this, on its sound's clock. Throws the reason if it cannot. */
export async function readTiers(files: Files, source: TierSource): Promise<TextGrid> {
  if (source.textGrid === undefined) throw new InputError(source.problem ?? 'It has no TextGrid.');
  const grid = await readTextGrid(files, source.textGrid);
  const lagSeconds = await lagOf(files, source, grid);
  if (lagSeconds === 0) return grid;
  return {
    ...shifted(grid, -lagSeconds),
    tiers: grid.tiers.map((tier) =>
      tier.kind === 'intervals'
        ? { ...shifted(tier, -lagSeconds), intervals: tier.intervals.map((own) => shifted(own, -lagSeconds)) }
        : {
            ...shifted(tier, -lagSeconds),
            points: tier.points.map((point) => ({
              ...point,
              seconds: Math.max(0, point.seconds - lagSeconds),
            })),
          },
    ),
  };
}

/** What must be added to a time in the sound to write it into this TextGrid. Throws if the two do not fit. */
export async function lagOf(files: Files, source: TierSource, grid: TimeSpan): Promise<number> {
  if (source.audio === undefined) return 0;
  const { durationSeconds, praatLagSeconds, paddingSeconds } = await withRecording(
    files,
    source.audio,
    (recording) => ({
      durationSeconds: recording.durationSeconds,
      praatLagSeconds: recording.praatLagSeconds(grid.endSeconds),
      paddingSeconds: aacEndings.test(recording.path) ? aacFrameSamples / recording.rateHz : 0,
    }),
  ).catch((error: unknown) => {
    // A Pitch file is enough, also beside a sound that has not been fetched.
    if (isInputError(error) && hasOwnTrack(source))
      return { durationSeconds: grid.endSeconds, praatLagSeconds: 0, paddingSeconds: 0 };
    throw error;
  });
  const fits = (seconds: number): boolean =>
    seconds - durationSeconds <= endToleranceSeconds &&
    durationSeconds - seconds <= endToleranceSeconds + paddingSeconds;
  // Praat can cut out a part and keep its times: of the TextGrid alone, or of both, which a WAV file forgets.
  const isPart = grid.startSeconds > endToleranceSeconds;
  const isCutOut = isPart && fits(grid.endSeconds - grid.startSeconds);
  // A Pitch file from Praat is on the TextGrid's clock.
  if (praatLagSeconds !== 0 || isCutOut)
    return hasOwnTrack(source) ? 0 : praatLagSeconds || grid.startSeconds;
  if (fits(grid.endSeconds) || (isPart && grid.endSeconds < durationSeconds)) return 0;
  throw new InputError(
    `${basename(source.textGrid ?? '')} lasts ${grid.endSeconds.toFixed(2)} s and ${basename(source.audio)} ${durationSeconds.toFixed(2)} s, so its times may not be this sound's. ` +
      'If the sound was trimmed or padded after aligning, align it again. If only its end was, change the end of the TextGrid to match.',
  );
}

function hasOwnTrack({ pitch, pitchTier }: TierSource): boolean {
  return (pitch ?? pitchTier) !== undefined;
}

export function shifted<Span extends TimeSpan>(span: Span, seconds: number): Span {
  return {
    ...span,
    startSeconds: Math.max(0, span.startSeconds + seconds),
    endSeconds: Math.max(0, span.endSeconds + seconds),
  };
}

/** For a corpus's `file` cell. */
export async function findTierSource(index: RecordingIndex, file: string): Promise<TierSource> {
  const textGrid = await index.find(file, 'textGrid');
  if (textGrid === undefined) return {};
  const audio = await index.find(file);
  return {
    textGrid,
    audio,
    pitch: await index.find(file, 'pitch'),
    pitchTier: await index.find(file, 'pitchTier'),
  };
}
