import { runningMaximum } from '../../numeric/running';
import type { Candidates } from '../pitch/candidates';
import { peaksPerFrame } from '../pitch/peaks';

/** The sound of the other speaker arrives later, and rings on in the room. */
const reachFrames = 8;
const marginDb = 6;

/** Takes the voice from frames that are no louder than another channel's speaker, heard at `gainDb`, makes them. */
export function withoutCrosstalk(own: Candidates, other: Candidates, gainDb: number): Candidates {
  const [strengths, pulsed] = [own.strengths.slice(), own.pulsed.slice()];
  runningMaximum(other.levelDb, reachFrames).forEach((otherDb, frame) => {
    if (own.levelDb[frame] > otherDb + gainDb + marginDb) return;
    strengths.fill(0, frame * peaksPerFrame, (frame + 1) * peaksPerFrame);
    pulsed[frame] = 0;
  });
  return { ...own, strengths, pulsed };
}
