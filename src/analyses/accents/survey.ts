import { rollups } from 'd3-array';
import { InputError, isInputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { guessTiers } from '../../corpus/alignment/tiers';
import { listRecordings } from '../../corpus/recordings/recording-index';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import type { TextGrid, Tier } from '../../formats/praat/textgrid';
import { toneKinds, type ToneKind } from './settings';
import { isAccent, isBoundary } from './tones';

export interface TierSurvey {
  /** With a few of the labels on each, and the kinds of tone that they look like. */
  tiers: { name: string; kind: Tier['kind']; examples: string[]; tones: ToneKind[] }[];
  /** The tier that is named like one of syllables. */
  syllables?: string;
  exampleFile: string;
}

const filesLookedAt = 200;
const examplesShown = 6;
/** A tier of tones may hold other marks too, and one of comments may mention a tone. */
const leastShareOfTones = 0.25;
/** Of a tier's tones. A slip on the wrong tier does not make it one of both kinds. */
const leastShareOfKind = 0.1;
const toneTests = { accent: isAccent, boundary: isBoundary };

/** What the TextGrids of a folder hold, for choosing among their tiers. */
export async function surveyTiers(
  { folder }: { folder: string },
  { files }: JobContext,
): Promise<TierSurvey> {
  const aligned = (await listRecordings(files, folder)).flatMap(({ file, textGrid }) =>
    textGrid === undefined ? [] : { file, textGrid },
  );
  const step = Math.ceil(aligned.length / filesLookedAt);
  const grids: TextGrid[] = [];
  for (const { textGrid } of aligned.filter((_, index) => index % step === 0)) {
    try {
      grids.push(await readTextGrid(files, textGrid));
    } catch (error) {
      // The job that reads the whole folder reports it.
      if (!isInputError(error)) throw error;
    }
  }
  if (grids.length === 0) throw new InputError(`${folder} has no TextGrid that can be read.`);
  const tiers = rollups(
    grids.flatMap((grid) => grid.tiers),
    describeTier,
    ({ name }) => name,
  );
  return {
    tiers: tiers.map(([, tier]) => tier),
    syllables: guessTiers(grids[0]).syllables?.name,
    exampleFile: aligned[0].file,
  };
}

function describeTier(namesakes: Tier[]): TierSurvey['tiers'][number] {
  const labels = namesakes
    .flatMap((tier) =>
      (tier.kind === 'points' ? tier.points : tier.intervals).map(({ label }) => label.trim()),
    )
    .filter(Boolean);
  const { name, kind } = namesakes[0];
  return { name, kind, examples: [...new Set(labels)].slice(0, examplesShown), tones: tonesAmong(labels) };
}

function tonesAmong(labels: readonly string[]): ToneKind[] {
  // A star on a word marks a noise or a slip in many transcripts.
  const marks = labels.flatMap((label) => label.split(/\s+/));
  const tones = marks.filter((mark) => !/\p{Ll}{2}/u.test(mark) && (isAccent(mark) || isBoundary(mark)));
  if (tones.length === 0 || tones.length < leastShareOfTones * marks.length) return [];
  return toneKinds.filter((kind) => tones.filter(toneTests[kind]).length >= leastShareOfKind * tones.length);
}
