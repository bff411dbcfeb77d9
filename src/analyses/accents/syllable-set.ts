import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { asWritten } from '../../corpus/keys/stretches';
import { findTier } from '../../formats/praat/textgrid';
import { openFolder, type SpeechFolder } from '../../speech/folder';
import { mapParts, readSpeech } from '../../speech/read';
import type { Skipped } from '../../speech/recording';
import type { TierPlan } from '../../speech/rows/tiers';
import type { Row } from '../../speech/rows/update';
import { turnsInTiers } from '../../speech/speakers/turns';
import { readTiers, type TierSource } from '../../speech/tiers';
import { planRecordings, type Unit } from '../../speech/units';
import { readLabelMap } from './label-map';
import { measureSyllables, type MeasuredSyllable } from './measures';
import type { InputSettings, LabelSettings, ToneKind } from './settings';
import { syllablesOf, syllableTierOf, type PlacedSyllable } from './syllables';
import { readTones, type Tones } from './tones';

export interface FolderSource {
  folder: string;
  inputs: InputSettings;
  labels?: LabelSettings;
}

/** What one speaker says in one recording. */
export interface Utterance {
  file: string;
  source: TierSource & { textGrid: string };
  speaker: string;
  referenceHz: number;
  /** Its syllables without marks, which is the same for each reading of a sentence. */
  sentence: string;
}

/** The syllables of a folder. `recordings`, `places` and each list of `tones` have an entry for each syllable. */
export interface SyllableSet {
  inputs: InputSettings;
  syllables: MeasuredSyllable[];
  recordings: Utterance[];
  /** Where each belongs in a corpus. */
  places: Omit<Row, 'cells'>[];
  tones: Tones;
  skipped: Skipped[];
  /** How the speakers were found. */
  notes: string[];
}

export interface SyllablePlan extends TierPlan {
  units: (Unit & Record<ToneKind, string> & { syllable: PlacedSyllable })[];
}

/** The column of a corpus of syllables that holds their labels in the TextGrid. */
export const syllableColumn = 'syllable';

export async function readFolder(source: FolderSource, context: JobContext): Promise<SyllableSet> {
  const folder = await openFolder(context.files, source);
  return measureFolder(folder, await planSyllables(folder, source, context), source.inputs, context);
}

export async function planSyllables(
  folder: SpeechFolder,
  { inputs, labels = {} }: Omit<FolderSource, 'folder'>,
  context: JobContext,
): Promise<{ plans: SyllablePlan[]; skipped: Skipped[] }> {
  const labelMap = await readLabelMap(context.files, labels.labelMap);
  const unseenTiers = new Set([labels.accents, labels.boundaries].filter((name) => name !== undefined));
  const planned = await planRecordings(
    folder.recordings,
    async (recording): Promise<SyllablePlan> => {
      const grid = await readTiers(context.files, recording);
      const syllables = await syllablesOf(grid, inputs);
      for (const name of unseenTiers) if (findTier(grid, name)) unseenTiers.delete(name);
      const { accent, boundary } = readTones(grid, syllables, labels, labelMap);
      const units = syllables.map((syllable, at) => ({
        syllable,
        stretch: asWritten(syllable),
        text: syllable.label,
        accent: accent[at],
        boundary: boundary[at],
      }));
      return { recording, units, tier: syllableTierOf(grid, inputs), turns: turnsInTiers(grid) };
    },
    context,
  );
  const [unseen] = unseenTiers;
  if (planned.plans.length > 0 && unseenTiers.size > 0)
    throw new InputError(`No TextGrid in ${folder.path} has a tier "${unseen}".`);
  return planned;
}

/** `storedSpeaker` is the rule that the folder's corpus was made with. */
export async function measureFolder(
  folder: SpeechFolder,
  planned: { plans: SyllablePlan[]; skipped: Skipped[] },
  { storedSpeaker, ...inputs }: InputSettings & { storedSpeaker?: string },
  context: JobContext,
): Promise<SyllableSet> {
  const speech = await readSpeech(
    folder,
    planned.plans,
    { speakers: { given: inputs.speaker, stored: storedSpeaker }, textColumn: syllableColumn },
    { ...context, progress: (fraction, message) => context.progress(0.6 * fraction, message) },
  );
  context.progress(0.6, 'Fitting PaIntE');
  const measured = await mapParts(speech, async (part) => {
    const { recording, speaker, voice, units } = part;
    const { file, textGrid = '', audio, pitch, pitchTier } = recording;
    const syllables = units.map(({ syllable }) => syllable);
    const sentence = syllables.map(({ label }) => label.toLowerCase().replace(/[\p{P}\s]/gu, '')).join('');
    const source = { textGrid, audio, pitch, pitchTier };
    const utterance = { file, source, speaker, referenceHz: voice.referenceHz, sentence };
    return measureSyllables(syllables, await part.track(), voice.referenceHz).map((syllable, at) => ({
      syllable,
      utterance,
      place: { part: { recording, speaker, restated: part.restated }, unit: units[at] },
    }));
  });
  const skipped = [...planned.skipped, ...speech.skipped];
  if (measured.length === 0) {
    const example = skipped.length > 0 ? ` ${skipped[0].file}: ${skipped[0].reason}` : '';
    throw new InputError(`${folder.path} has no usable recording with a TextGrid.${example}`);
  }
  return {
    inputs,
    syllables: measured.map(({ syllable }) => syllable),
    recordings: measured.map(({ utterance }) => utterance),
    places: measured.map(({ place }) => place),
    tones: {
      accent: measured.map(({ place }) => place.unit.accent),
      boundary: measured.map(({ place }) => place.unit.boundary),
    },
    skipped,
    notes: speech.notes,
  };
}
