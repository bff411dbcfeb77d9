import { group, mode } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { contourCheck, contourCheckColumn } from '../../corpus/contours/checksum';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { semitonesAbove } from '../../corpus/contours/pitch-scale';
import type { Stretch } from '../../formats/audio/sound';
import { parseDecimal, roundTo } from '../../formats/numbers';
import { applyCorrections, correctionsColumn, parseCorrections } from '../../signal/pitch/corrections';
import type { Tracked } from '../../signal/pitch/recordings';
import { contourCells } from '../../signal/sampling/cells';
import { sampleContour } from '../../signal/sampling/sample';
import type { Meta } from './meta';
import type { Item, Plan } from './plan';
import type { Previous } from './previous';
import { trackBySpeaker, type SpeakerRule } from './speakers';

export interface Row extends Item {
  file: string;
  speaker: string;
  /** Its place in the previous corpus, if it has one. */
  previousRow?: number;
  /** From the table that is joined. */
  joined: Record<string, string>;
  /** `f0_ref` and the contour's cells. */
  measured: Record<string, string>;
}

/** A recording, or a part of one, that has no contour. */
export interface Skipped {
  file: string;
  stretch?: Stretch;
  text?: string;
  reason: string;
}

export interface RowSources {
  settings: ExtractionSettings;
  meta?: Meta;
  previous?: Previous;
  /** Whether speakers that the previous corpus names, perhaps as the user corrected them, still count. */
  keepsSpeakers: boolean;
}

type Draft = Omit<Row, 'speaker' | 'measured'> & { plan: Plan; speaker?: string };

/** A speaker's reference stays as it is until it is this far off, so that new files do not rewrite old rows. */
const referenceToleranceSemitones = 1;

/** Tracks and samples every planned item. */
export async function makeRows(
  plans: readonly Plan[],
  sources: RowSources,
  context: JobContext,
): Promise<{ rows: Row[]; skipped: Skipped[]; speakerRule: SpeakerRule }> {
  const { settings, previous } = sources;
  const turns = plans.flatMap((plan) => [
    ...group(draftRows(plan, sources), ({ speaker }) => speaker).values(),
  ]);
  const { speakerRule, speakers, tracks } = await trackBySpeaker(
    turns.map((drafts) => ({
      recording: drafts[0].plan.recording,
      speaker: drafts[0].speaker,
      stretches: drafts.flatMap(({ stretch }) => stretch ?? []),
    })),
    settings.speaker,
    context,
  );

  const earlierHz = earlierReferences(previous);
  const rows: Row[] = [];
  const skipped: Skipped[] = [];
  turns.forEach((drafts, turn) => {
    const [tracked, speaker] = [tracks[turn], speakers[turn]];
    if ('reason' in tracked) return void skipped.push({ file: drafts[0].file, reason: tracked.reason });
    const referenceHz = settledReference(tracked.voice.referenceHz, earlierHz.get(speaker));
    for (const draft of drafts) {
      try {
        rows.push({ ...draft, speaker, measured: measure(draft, tracked, referenceHz, sources) });
      } catch (error) {
        if (!isInputError(error)) throw error;
        skipped.push({ file: draft.file, stretch: draft.stretch, text: draft.text, reason: error.message });
      }
    }
  });
  return { rows, skipped, speakerRule };
}

function draftRows(plan: Plan, { settings, meta, previous, keepsSpeakers }: RowSources): Draft[] {
  const { file } = plan.recording;
  const previousRows = previous?.rowsOf(file, plan.items, settings.unit) ?? [];
  return plan.items.map((item, index) => {
    const joined = meta?.cellsFor(file, item.stretch) ?? {};
    const previousRow = previousRows[index];
    const named = [
      keepsSpeakers ? previous?.cell(previousRow, 'speaker') : '',
      settings.speaker ? '' : joined.speaker,
    ];
    return {
      ...item,
      plan,
      file,
      previousRow,
      joined,
      speaker: named.map((name) => name?.trim()).find(Boolean),
    };
  });
}

function measure(
  draft: Draft,
  { track }: Tracked,
  referenceHz: number,
  { settings, previous }: RowSources,
): Row['measured'] {
  const corrections = parseCorrections(previous?.cell(draft.previousRow, correctionsColumn) ?? '');
  const place = { stretch: draft.stretch, nuclei: draft.plan.nuclei };
  const contour = sampleContour(applyCorrections(track, corrections), place, settings);
  const cells = contourCells(contour, referenceHz);
  return { f0_ref: String(referenceHz), ...cells, [contourCheckColumn]: contourCheck(cells.f0) };
}

function earlierReferences(previous: Previous | undefined): Map<string, number> {
  const references = previous?.corpus.texts('f0_ref').map((cell) => parseDecimal(cell, ';')) ?? [];
  const speakers = previous?.corpus.texts('speaker') ?? [];
  const bySpeaker = group(references.keys(), (row) => speakers[row].trim());
  return new Map(Array.from(bySpeaker, ([speaker, rows]) => [speaker, mode(rows, (row) => references[row])]));
}

function settledReference(freshHz: number, earlierHz = NaN): number {
  return Math.abs(semitonesAbove(freshHz, earlierHz)) <= referenceToleranceSemitones
    ? earlierHz
    : roundTo(freshHz, 1);
}
