import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { chooseNuclei, unitIntervals } from '../../corpus/alignment/spans';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import type { RecordingFiles } from '../../corpus/recordings/recording-index';
import type { Stretch } from '../../formats/audio/sound';
import { roundTo } from '../../formats/numbers';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import type { Interval, TextGrid } from '../../formats/praat/textgrid';

/** A row that is to be. */
export interface Item {
  /** Undefined for a whole recording. */
  stretch?: Stretch;
  /** The label of its word, syllable or interval. */
  text?: string;
}

/** What is to be sampled in one recording. */
export interface Plan {
  recording: RecordingFiles;
  items: Item[];
  nuclei?: Interval[];
}

/** Times are keys, so they are written to a tenth of a millisecond and used as written. */
const timeDecimals = 4;

export function hasPitch({ audio, pitch, pitchTier }: RecordingFiles): boolean {
  return (audio ?? pitch ?? pitchTier) !== undefined;
}

function needsTextGrid({ unit, sample }: ExtractionSettings): boolean {
  return unit !== 'utterance' || sample === 'nuclei';
}

/** `listed` are stretches that a table gives as the utterances. An `InputError` says why there can be no row. */
export async function planRecording(
  files: Files,
  recording: RecordingFiles,
  settings: ExtractionSettings,
  listed: (Stretch | undefined)[] = [undefined],
): Promise<Plan> {
  if (!hasPitch(recording)) {
    throw new InputError(recording.problem ?? 'There is no recording, Pitch file or PitchTier of this name.');
  }
  const utterances = listed.map((stretch) => ({ stretch }));
  if (settings.unit === 'utterance' && listed.length === 0)
    throw new InputError('The table lists no stretch of it.');
  if (!needsTextGrid(settings)) return { recording, items: utterances };

  if (!recording.textGrid) throw new InputError(recording.problem ?? 'It has no TextGrid.');
  const grid = await readTextGrid(files, recording.textGrid);
  const items = settings.unit === 'utterance' ? utterances : unitItems(grid, settings);
  if (settings.sample === 'whole') return { recording, items };
  const nuclei = chooseNuclei(grid, settings);
  if (nuclei.length === 0) throw new InputError('Its TextGrid has none of the vowels that are sampled.');
  return { recording, items, nuclei };
}

function unitItems(grid: TextGrid, settings: ExtractionSettings): Item[] {
  const intervals = unitIntervals(grid, settings);
  if (intervals.length === 0) throw new InputError(`Its TextGrid has no labelled ${settings.unit}.`);
  return intervals.map(({ startSeconds, endSeconds, label }) => ({
    stretch: {
      startSeconds: roundTo(startSeconds, timeDecimals),
      endSeconds: roundTo(endSeconds, timeDecimals),
    },
    text: label,
  }));
}
