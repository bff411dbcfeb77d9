// Names and columns offer ways to sort clips into speakers, and the voices decide between them. They are compared
// by timbre, since pitch would favour a grouping by emotion or tone.
import { deviation, group, least, mean, median, quantile, range, rollups, sum } from 'd3-array';
import type { Pool } from '../../base/pool';
import { semitonesAbove } from '../../corpus/contours/pitch-scale';
import { speakerFinder } from '../../corpus/recordings/names';
import { oneSpeaker, speakerPerFile } from '../../corpus/settings/speaker-option';
import type { Stretch } from '../../formats/audio/sound';
import { stepSeconds } from '../../signal/pitch/bands';
import type { PitchHistogram } from '../tracks';
import { guessSpeakerPattern, nameParts, type NamePart } from './names';
import { placeVoices, spreadOf, type VoicePoint } from './timbres';

/** A recording, or a stretch of one, that has one speaker. */
export interface Clip {
  file: string;
  audio?: string;
  stretch?: Stretch;
  pitches?: PitchHistogram;
  /** In the columns that may name its speaker. */
  cells: Record<string, string>;
}

/** A way to sort clips into speakers: a column, or else a pattern, `one` or `each`. */
export interface Grouping {
  column?: string;
  rule?: string;
}

interface Candidate {
  grouping: Grouping;
  look: NamePart['look'];
  /** Of each clip. */
  names: (string | undefined)[];
}

/** A candidate is judged on this many of its groups, and about this many clips. */
const groupsHeard = 8;
const clipsHeard = 32;
/**
 * The variance between groups, in frame variances, that one voice reaches by its moods, and by its words in a clip
 * of one frame. Set on half of the speakers of the Bestiary and EmoDB.
 */
const moodVariance = 0.025;
const wordVariance = 2.2;
/** With one clip to a group, its chance variation has to be estimated too: this much, in a clip of one frame. */
const chanceVariance = 4;
/** The share of the evidence that each kind of candidate needs. */
const burdens = { code: 0.4, group: 1, possible: 1.5 };
/** A code or a column is taken unless another candidate's groups are this much tighter. */
const codeAdvantage = 0.85;
/** In fewer frames, as in one syllable, the vowel hides the voice. */
const leastFramesForAVoice = 30;
const fewestPairs = 3;

export async function guessSpeakers(clips: readonly Clip[], pool: Pool): Promise<Grouping> {
  const files = [...new Set(clips.map(({ file }) => file))];
  const candidates = candidatesFor(clips, files);
  const varied = candidates.filter(({ names }) => new Set(names.filter(Boolean)).size > 1);
  const constant = candidates.find((candidate) => !varied.includes(candidate))?.grouping;
  if (constant?.column !== undefined && varied.every(({ look }) => look !== 'code')) return constant;

  const each: Candidate = {
    grouping: { rule: speakerPerFile },
    look: 'possible',
    names: clips.map(({ file }) => file),
  };
  const heard = await hearSample(clips, constant ? varied : [...varied, each], pool);
  if (heard.size < 2) return guessFromNames(clips, files, candidates);
  const verdicts = varied
    .map((candidate) => judge(candidate, heard))
    .filter(
      (verdict) => verdict.isSupported || (verdict.look === 'code' && mixesVoices(clips, verdict.names)),
    );
  // Beside a code that is the same everywhere, only another code is a likely speaker.
  const likely = verdicts.filter(({ look, isPlain }) => !constant || look === 'code' || isPlain);
  const best =
    least(likely, ({ within, look }) => (look === 'code' ? codeAdvantage : 1) * within) ??
    likely.find(({ look }) => look === 'code');
  if (best ?? constant) return best?.grouping ?? constant ?? {};

  const pattern = guessSpeakerPattern(files);
  const count = new Set(files.map(speakerFinder(pattern))).size;
  if (judge(each, heard).isSupported)
    return { rule: pattern && count === files.length ? pattern : speakerPerFile };
  return { rule: pattern && count === 1 ? pattern : oneSpeaker };
}

function candidatesFor(clips: readonly Clip[], files: readonly string[]): Candidate[] {
  const columns = new Set(clips.flatMap(({ cells }) => Object.keys(cells)));
  return [
    ...Array.from(columns, (column): Candidate => ({
      grouping: { column },
      look: 'code',
      names: clips.map(({ cells }) => cells[column]),
    })),
    ...nameParts(files).map(({ pattern, look }) => {
      const find = speakerFinder(pattern);
      return { grouping: { rule: pattern }, look, names: clips.map(({ file }) => find(file)) };
    }),
  ];
}

/** By index, the voices of enough clips to judge every candidate. */
async function hearSample(clips: readonly Clip[], candidates: readonly Candidate[], pool: Pool) {
  const audible = range(clips.length).filter((at) => clips[at].audio !== undefined);
  const chosen = new Set<number>();
  for (const { names } of candidates) {
    const groups = [
      ...group(
        audible.filter((at) => names[at]),
        (at) => names[at],
      ).values(),
    ];
    const repeated = groups.filter(({ length }) => length > 1);
    // Groups of one are all judged alike, so the clips that others have chosen will do.
    if (repeated.length < 2 && chosen.size >= clipsHeard / 2) continue;
    const few = repeated.length < 2 ? spreadOver(groups, clipsHeard / 2) : spreadOver(repeated, groupsHeard);
    few.forEach((members, turn) => {
      for (const at of spreadOver(members, clipsHeard / few.length, turn / few.length)) chosen.add(at);
    });
  }
  const places = Array.from(chosen, (at) => ({ audio: clips[at].audio ?? '', stretch: clips[at].stretch }));
  const points = places.length > 1 ? await placeVoices(places, pool) : [];
  return new Map([...chosen].flatMap((at, place) => (points[place] ? [[at, points[place]] as const] : [])));
}

/** `phase`, from 0 to 1, keeps different groups from all giving their first item. */
function spreadOver<Item>(items: readonly Item[], most: number, phase = 0): Item[] {
  const count = Math.min(items.length, Math.floor(most));
  return range(count).map((at) => items[Math.floor(((at + phase) * items.length) / count)]);
}

function judge(candidate: Candidate, heard: ReadonlyMap<number, VoicePoint>) {
  const { names, look } = candidate;
  const named = [...heard].filter(([at]) => names[at]);
  const points = named.map(([, point]) => point);
  const { within, between, pairsWithin } = spreadOf(
    points,
    named.map(([at]) => names[at]),
  );
  const frameCount = 1 / (mean(points, (point) => 1 / point.frameCount) ?? NaN);
  const isRepeated = pairsWithin >= Math.min(fewestPairs, points.length / 2);
  const variance = between - (isRepeated ? within : chanceVariance / frameCount);
  const needed = moodVariance + wordVariance / frameCount;
  const isAudible = look !== 'possible' || frameCount >= leastFramesForAVoice;
  return {
    ...candidate,
    within: isRepeated ? within : NaN,
    isSupported: isAudible && variance > burdens[look] * needed,
    isPlain: variance > 3 * needed,
  };
}

/** One voice stays within this many semitones from sentence to sentence, between its quartiles. */
const widestSpreadOfOneVoice = 5;
/** In less voiced time than this, the level may be the tone and not the voice. */
const leastSecondsForAVoice = 1;

/** For Pitch files without sound, and for one clip alone. */
function guessFromNames(clips: readonly Clip[], files: string[], candidates: readonly Candidate[]): Grouping {
  const [first] = candidates;
  if (first?.grouping.column !== undefined) return first.grouping;
  const pattern = guessSpeakerPattern(files);
  const look = candidates.find(({ grouping }) => grouping.rule === pattern)?.look;
  if (pattern && look !== 'possible') return { rule: pattern };
  return { rule: differInPitch(clips) ? (pattern ?? speakerPerFile) : oneSpeaker };
}

function differInPitch(clips: readonly Clip[]): boolean {
  const histograms = clips.flatMap(({ pitches }) => pitches ?? []);
  const typicalSeconds = stepSeconds * (median(histograms, ({ counts }) => sum(counts)) ?? 0);
  const levels = histograms.map(levelOf);
  const spread = (quantile(levels, 0.75) ?? 0) - (quantile(levels, 0.25) ?? 0);
  return typicalSeconds >= leastSecondsForAVoice && spread > widestSpreadOfOneVoice;
}

/** One speaker's recordings deviate in median pitch by about 1.5 semitones, a mixed group's by 5. */
const mixedVoicesSemitones = 3.5;

/** A code is no emotion or tone, so for a code the pitch is evidence too. */
function mixesVoices(clips: readonly Clip[], names: Candidate['names']): boolean {
  const levels = rollups(
    clips,
    (own) => median(own, ({ pitches }) => pitches && levelOf(pitches)),
    (_, at) => names[at],
  );
  return (deviation(levels, ([, level]) => level) ?? 0) > mixedVoicesSemitones;
}

/** The median, in semitones. */
function levelOf({ lowestHz, counts }: PitchHistogram): number {
  let left = sum(counts) / 2;
  return semitonesAbove(lowestHz + counts.findIndex((count) => (left -= count) <= 0), 1);
}
