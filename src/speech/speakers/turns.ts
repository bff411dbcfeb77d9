// Who speaks when in a recording with several speakers, as far as a file says so.
import { bisectLeft, bisector, bisectRight, greatest, group, rollups, sort, sum } from 'd3-array';
import { orReason } from '../../base/errors';
import type { Files } from '../../base/files';
import { matchFiles } from '../../corpus/keys/match-files';
import { splitName } from '../../corpus/recordings/names';
import { speakerColumn } from '../../corpus/table/speaker-column';
import type { Stretch } from '../../formats/audio/sound';
import { readTableBytes } from '../../formats/csv/read';
import { parseRttm } from '../../formats/rttm';
import type { SpeechFolder } from '../folder';
import { hasPitch, type Recording } from '../recording';
import type { LinkedRows } from '../rows/linked-rows';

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

export function turnsInCorpus(rows: LinkedRows, recording: Recording): Turn[] {
  return rows.rowsOf(recording).flatMap((row) => {
    const [stretch, speaker] = [rows.corpus.stretch(row), rows.cell(row, speakerColumn).trim()];
    return stretch && speaker && rows.linkOf(row) !== 'replaced' ? { ...stretch, speaker } : [];
  });
}

export function countSpeakers(turns: readonly Turn[]): number {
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
