// Who speaks when in a recording with several speakers, as far as a file says so.
import { bisectLeft, bisector, bisectRight, greatest, group, pairs, rollups, sort, sum } from 'd3-array';
import { orReason } from '../../base/errors';
import type { Files } from '../../base/files';
import { matchFiles } from '../../corpus/keys/match-files';
import { splitName } from '../../corpus/recordings/names';
import { speakerColumn } from '../../corpus/table/speaker-column';
import type { Stretch } from '../../formats/audio/sound';
import { readTableBytes } from '../../formats/csv/read';
import { foldName } from '../../formats/fold-name';
import { intervalTiers, spokenIntervals, type TextGrid } from '../../formats/praat/textgrid';
import { roundTo } from '../../formats/numbers';
import { parseRttm } from '../../formats/rttm';
import type { SpeechFolder } from '../folder';
import { hasPitch, type Recording } from '../recording';
import type { LinkedRows } from '../rows/linked-rows';
import { readTiers } from '../tiers';

export interface Turn extends Stretch {
  speaker: string;
}

/** A diariser numbers the speakers of each recording afresh. */
const numberedAfresh = /^(speaker|spk|spkr)?[_-]?\d$|^speaker[_-]?0\d$/i;

/** In order of their starts: from an RTTM file in the folder, or else from another corpus of the folder. */
export async function readTurns(
  files: Files,
  folder: SpeechFolder,
): Promise<{ turns: Map<Recording, Turn[]>; notes: string[] }> {
  const { byFile, notes } = await readRttmFiles(files, folder);
  const turns = new Map<Recording, Turn[]>();
  for (const recording of folder.recordings) {
    const own =
      byFile.get(recording.file) ??
      folder.others.map((rows) => turnsInCorpus(rows, recording)).find((found) => countSpeakers(found) > 1);
    if (own)
      turns.set(
        recording,
        sort(own, ({ startSeconds }) => startSeconds),
      );
  }
  return { turns, notes };
}

/** For an analysis that does not otherwise read TextGrids. Their turns come first. */
export async function readTurnsAndTiers(files: Files, folder: SpeechFolder): Promise<Map<Recording, Turn[]>> {
  const { turns } = await readTurns(files, folder);
  for (const recording of folder.recordings) {
    const { textGrid } = recording;
    if (textGrid === undefined) continue;
    // Fitting a TextGrid to its sound opens the sound, which only one with turns is worth.
    const found = await orReason(
      async () =>
        turnsInTiers(await readTiers(files, { textGrid })) && turnsInTiers(await readTiers(files, recording)),
    );
    if (found && !('reason' in found)) turns.set(recording, found);
  }
  return turns;
}

/** From an aligner's tiers for each speaker, "Ann - words", or from a tier called "speaker". Undefined for one voice. */
export function turnsInTiers(grid: TextGrid): Turn[] | undefined {
  const turns = intervalTiers(grid).flatMap((tier) => {
    const owner = /^(.+) - words$/i.exec(tier.name.trim())?.[1];
    if (owner === undefined && !/^speakers?$/.test(foldName(tier.name))) return [];
    return spokenIntervals(tier).map(({ label, ...stretch }) => ({ ...stretch, speaker: owner ?? label }));
  });
  return countSpeakers(turns) > 1 ? sort(turns, ({ startSeconds }) => startSeconds) : undefined;
}

/** The times, to 10 ms, at which somebody else speaks: the middle of a pause, or the edges of an overlap. */
export function speakerChanges(turns: readonly Turn[]): number[] {
  const edges = group(
    turns.flatMap(({ startSeconds, endSeconds, speaker }) => [
      { seconds: startSeconds, speaker, step: 1 },
      { seconds: endSeconds, speaker, step: -1 },
    ]),
    ({ seconds }) => seconds,
  );
  const open = new Map<string, number>();
  const spoken = pairs(sort(edges.keys())).flatMap(([startSeconds, endSeconds]) => {
    for (const { speaker, step } of edges.get(startSeconds) ?? [])
      open.set(speaker, (open.get(speaker) ?? 0) + step);
    const speakers = [...open].flatMap(([speaker, count]) => (count > 0 ? speaker : [])).join('\n');
    return speakers === '' ? [] : { startSeconds, endSeconds, speakers };
  });
  return pairs(spoken).flatMap(([before, after]) =>
    before.speakers === after.speakers ? [] : roundTo((before.endSeconds + after.startSeconds) / 2, 2),
  );
}

function turnsInCorpus(rows: LinkedRows, recording: Recording): Turn[] {
  return rows.rowsOf(recording).flatMap((row) => {
    const [stretch, speaker] = [rows.corpus.stretch(row), rows.cell(row, speakerColumn).trim()];
    return stretch && speaker && rows.linkOf(row) !== 'replaced' ? { ...stretch, speaker } : [];
  });
}

function countSpeakers(turns: readonly Turn[]): number {
  return new Set(turns.map(({ speaker }) => speaker)).size;
}

async function readRttmFiles(files: Files, folder: SpeechFolder) {
  const notes: string[] = [];
  const lists: (Turn & { file: string })[][] = [];
  for (const path of folder.turnFiles) {
    const read = await orReason(async () => parseRttm(await readTableBytes(files, path), path));
    if ('reason' in read) notes.push(`A file of speaker turns is not used. ${read.reason}`);
    else lists.push(read.filter(({ speaker }) => speaker !== ''));
  }
  const byFile = new Map<string, Turn[]>();
  for (const list of lists) {
    const names = list.map(({ file }) => file);
    for (const [file, rows] of matchFiles(names, folder.listed.filter(hasPitch)).rows)
      if (!byFile.has(file))
        byFile.set(
          file,
          rows.map((row) => list[row]),
        );
  }
  const everyTurn = [...byFile].flatMap(([file, turns]) => turns.map((turn) => ({ file, turn })));
  for (const [speaker, own] of group(everyTurn, ({ turn }) => turn.speaker)) {
    if (numberedAfresh.test(speaker) && own.some(({ file }) => file !== own[0].file))
      for (const { file, turn } of own) turn.speaker = `${splitName(file).stem} ${speaker}`;
  }
  return { byFile, notes };
}

/** Gives the speaker who has most of a stretch or, if it lies between turns, the nearest. Needs them sorted. */
export function speakerDuring(turns: readonly Turn[]): (stretch: Stretch) => string | undefined {
  let latest = -Infinity;
  const latestEnds = turns.map(({ endSeconds }) => (latest = Math.max(latest, endSeconds)));
  const byStart = bisector((turn: Turn) => turn.startSeconds);
  return ({ startSeconds, endSeconds }) => {
    // The turn that ends last before the stretch, those that overlap it, and the first after it.
    const ended = bisectRight(latestEnds, startSeconds);
    const first = ended === 0 ? 0 : bisectLeft(latestEnds, latestEnds[ended - 1]);
    const near = turns.slice(first, byStart.left(turns, endSeconds) + 1);
    const shared = (turn: Turn): number =>
      Math.min(endSeconds, turn.endSeconds) - Math.max(startSeconds, turn.startSeconds);
    const overlapping = near.filter((turn) => shared(turn) > 0);
    const seconds = rollups(
      overlapping,
      (own) => sum(own, shared),
      ({ speaker }) => speaker,
    );
    return greatest(seconds, ([, total]) => total)?.[0] ?? greatest(near, shared)?.speaker;
  };
}
