import type { Stretch } from '../../formats/audio/sound';
import { roundTo } from '../../formats/numbers';

export function lengthOf({ startSeconds, endSeconds }: Stretch): number {
  return endSeconds - startSeconds;
}

/** To a tenth of a millisecond, which a spreadsheet keeps. */
export function asWritten({ startSeconds, endSeconds }: Stretch): Stretch {
  return { startSeconds: roundTo(startSeconds, 4), endSeconds: roundTo(endSeconds, 4) };
}
