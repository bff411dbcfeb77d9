import { dirname, resolve } from 'node:path';
import { orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { guessTiers } from '../../corpus/alignment/tiers';
import { unitsPerSemitone } from '../../corpus/contours/pitch-scale';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { oneSpeaker } from '../../corpus/settings/speaker-option';
import { listRecordings } from '../../corpus/recordings/recording-index';
import { parseNumberList } from '../../formats/number-list';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import { intervalTiers, spansWithin } from '../../formats/praat/textgrid';
import { readSpeech } from '../../speech/read';
import { hasPitch, type Recording } from '../../speech/recording';
import { assignSpeakers } from '../../speech/speakers/assign';
import { guessSpeakerPattern } from '../../speech/speakers/names';
import { Meta } from './meta';
import { resolveSettings, type ExtractInput } from './settings';
import { planRecording } from './plan';
import { sampleRows } from './rows';

/** What a folder holds, and what extraction would guess. */
export interface FolderSurvey {
  recordingCount: number;
  textGridCount: number;
  speakerPattern?: string;
  /** Of the interval tiers in a few of the TextGrids. */
  tierNames: string[];
  guessedTiers: { words?: string; syllables?: string; phones?: string; wordsOfInterest?: string };
}

/** What the settings make of one recording. */
export interface Example {
  file: string;
  speaker: string;
  /** Its first few rows. */
  rows: { text?: string; label?: string; vowels: string[]; semitones: number[] }[];
  /** How many rows are planned for it. */
  rowCount: number;
  /** Why it has no row. */
  reason?: string;
}

export interface Preview {
  /** Of all the recordings. The one empty name means that none was found. */
  speakers: string[];
  /** If it names any of them. */
  guessedPattern?: string;
  examples: Example[];
  notes: string[];
}

const exampleCount = 5;
const rowsShown = 6;
/** About five minutes of sound. A longer recording would hold up the form, so its contours are not shown. */
const largestTrackedBytes = 30e6;

export async function surveyFolder(
  { folder }: { folder: string },
  { files }: JobContext,
): Promise<FolderSurvey> {
  const recordings = (await listRecordings(files, folder)).filter(hasPitch);
  const gridPaths = recordings.flatMap(({ textGrid }) => textGrid ?? []);
  const read = await Promise.all(spread(gridPaths).map((path) => orReason(() => readTextGrid(files, path))));
  const grids = read.filter((grid) => 'tiers' in grid);
  const guesses = grids.map(guessTiers);
  const guessed = (role: keyof FolderSurvey['guessedTiers']): string | undefined =>
    guesses.find((tiers) => tiers[role])?.[role]?.name;
  return {
    recordingCount: recordings.length,
    textGridCount: gridPaths.length,
    speakerPattern: guessSpeakerPattern(recordings.map(({ file }) => file)),
    tierNames: [...new Set(grids.flatMap(intervalTiers).map(({ name }) => name))].filter(Boolean),
    guessedTiers: {
      words: guessed('words'),
      syllables: guessed('syllables'),
      phones: guessed('phones'),
      wordsOfInterest: guessed('wordsOfInterest'),
    },
  };
}

/** Applies the settings to a few recordings from all over the folder. Writes nothing. */
export async function previewExtraction(input: ExtractInput, context: JobContext): Promise<Preview> {
  const settings = resolveSettings(input);
  const recordings = (await listRecordings(context.files, input.folder))
    .filter(hasPitch)
    .map((found): Recording => ({ ...found, checks: [] }));
  const meta = settings.meta
    ? await Meta.read(context.files, resolve(dirname(input.out), settings.meta), recordings)
    : undefined;
  const untracked = recordings.map((recording) => {
    const stretches = meta?.hasStretches ? meta.stretchesOf(recording.file) : [undefined];
    const units = stretches.map((stretch) => ({ stretch, listed: meta?.cellsFor(recording.file, stretch) }));
    return { recording, units, turns: [] };
  });
  const assigned = await assignSpeakers(untracked, { given: settings.speaker }, undefined, context);

  const examples = await Promise.all(
    spread([...recordings.entries()]).map(async ([at, recording]): Promise<Example> => ({
      file: recording.file,
      speaker: assigned.recordings[at].ofUnits[0],
      rows: [],
      rowCount: 0,
      ...(await orReason(() => tryRecording(recording, settings, meta, context))),
    })),
  );
  const speakers = [...new Set(assigned.recordings.flatMap(({ ofUnits }) => ofUnits))];
  return {
    speakers,
    guessedPattern: assigned.guessedPattern,
    examples,
    notes: meta?.notes(recordings) ?? [],
  };
}

async function tryRecording(
  recording: Recording,
  settings: ExtractionSettings,
  meta: Meta | undefined,
  context: JobContext,
): Promise<Partial<Example>> {
  const plan = await planRecording(context.files, recording, { settings, meta });
  const source = await context.files.stat(recording.pitch ?? recording.pitchTier ?? recording.audio ?? '');
  const isQuick = (source?.size ?? 0) <= largestTrackedBytes;
  const recordings = isQuick ? [recording] : [];
  const alone = { path: '', listed: recordings, recordings, turnFiles: [], others: [], settings: {} };
  const speech = await readSpeech(alone, [plan], { speakers: { given: oneSpeaker } }, context);
  const shown = isQuick
    ? await sampleRows(speech, settings)
    : plan.units.map((unit) => ({ unit, cells: { f0: '' } }));
  const { nuclei = [] } = plan;
  return {
    rowCount: shown.length,
    reason: shown.length === 0 ? speech.skipped[0].reason : undefined,
    rows: shown.slice(0, rowsShown).map(({ unit: { stretch, text, listed }, cells }) => ({
      text,
      label: listed?.label,
      vowels: (stretch ? spansWithin(nuclei, stretch) : nuclei).map(({ label }) => label),
      semitones: parseNumberList(cells.f0 ?? '').map((value) => value / unitsPerSemitone),
    })),
  };
}

function spread<Value>(items: readonly Value[]): Value[] {
  const count = Math.min(exampleCount, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}
