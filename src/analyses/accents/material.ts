import { InputError, isInputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { listRecordings, speakerFinder, type RecordingFiles } from '../../corpus/recordings/recording-index';
import { readTextGrid } from '../../formats/praat/read-textgrid';
import { findTier } from '../../formats/praat/textgrid';
import { trackRecordings } from '../../signal/pitch/recordings';
import { correctTrack, readCorrections, type CorrectionSources } from './corrections';
import { readLabelMap } from './label-map';
import { measureSyllables, type MeasuredSyllable } from './measures';
import type { InputSettings, LabelSettings } from './settings';
import { syllablesOf, type PlacedSyllable } from './syllables';
import { readTones, type Tones } from './tones';

export interface FolderSource {
  folder: string;
  inputs: InputSettings;
  labels?: LabelSettings;
}

export interface Recording {
  file: string;
  textGrid: string;
  speaker?: string;
  referenceHz: number;
  /** Its syllables without marks, which is the same for each reading of a sentence. */
  sentence: string;
}

export interface Skipped {
  file: string;
  reason: string;
}

/** The syllables of a folder. `recordings` and each list of `tones` have an entry for each syllable. */
export interface Material {
  inputs: InputSettings;
  syllables: MeasuredSyllable[];
  recordings: Recording[];
  tones: Tones;
  skipped: Skipped[];
}

interface Aligned extends RecordingFiles {
  textGrid: string;
  speaker?: string;
  syllables: PlacedSyllable[];
  tones: Tones;
}

export async function readFolder(
  source: FolderSource & CorrectionSources,
  context: JobContext,
): Promise<Material> {
  const skipped: Skipped[] = [];
  const recordings = await listRecordings(context.files, source.folder);
  const aligned = await readAlignments(recordings, source, context, skipped);
  const corrections = await readCorrections(context.files, source.folder, recordings, source);
  const tracks = await trackRecordings(
    aligned.map(({ audio, pitch, pitchTier, speaker }) => ({ audio, pitch, pitchTier, speaker })),
    context,
    (fraction) => context.progress(0.1 + 0.5 * fraction, 'Tracking pitch'),
  );
  const parts = aligned.flatMap(({ file, textGrid, speaker, syllables, tones }, index) => {
    const tracked = tracks[index];
    if ('reason' in tracked || !tracked.track.f0Hz.some((hertz) => hertz > 0)) {
      skipped.push({ file, reason: 'reason' in tracked ? tracked.reason : 'Nothing in it is voiced.' });
      return [];
    }
    context.progress(0.6 + (0.1 * index) / aligned.length, 'Fitting PaIntE');
    const { referenceHz } = tracked.voice;
    const sentence = syllables.map(({ label }) => label.toLowerCase().replace(/[\p{P}\s]/gu, '')).join('');
    const recording = { file, textGrid, speaker, referenceHz, sentence };
    const track = correctTrack(tracked.track, corrections.get(file));
    return { recording, tones, syllables: measureSyllables(syllables, track, referenceHz) };
  });
  if (parts.length === 0) {
    const example = skipped.length > 0 ? ` ${skipped[0].file}: ${skipped[0].reason}` : '';
    throw new InputError(`${source.folder} has no usable recording with a TextGrid.${example}`);
  }
  return {
    inputs: source.inputs,
    syllables: parts.flatMap(({ syllables }) => syllables),
    recordings: parts.flatMap(({ recording, syllables }) => syllables.map(() => recording)),
    tones: {
      accent: parts.flatMap(({ tones }) => tones.accent),
      boundary: parts.flatMap(({ tones }) => tones.boundary),
    },
    skipped,
  };
}

async function readAlignments(
  recordings: readonly RecordingFiles[],
  { folder, inputs, labels = {} }: FolderSource,
  { files, progress }: JobContext,
  skipped: Skipped[],
): Promise<Aligned[]> {
  const labelMap = await readLabelMap(files, labels.labelMap);
  const speakerOf = speakerFinder(inputs.speaker);
  const aligned: Aligned[] = [];
  const unseenTiers = new Set([labels.accents, labels.boundaries].filter((name) => name !== undefined));
  for (const [index, recording] of recordings.entries()) {
    progress((0.1 * index) / recordings.length, 'Reading TextGrids');
    const { file, textGrid, problem } = recording;
    try {
      if (problem !== undefined || textGrid === undefined)
        throw new InputError(problem ?? 'It has no TextGrid.');
      const grid = await readTextGrid(files, textGrid);
      const syllables = await syllablesOf(grid, inputs);
      for (const name of unseenTiers) if (findTier(grid, name)) unseenTiers.delete(name);
      const tones = readTones(grid, syllables, labels, labelMap);
      aligned.push({ ...recording, textGrid, speaker: speakerOf(file), syllables, tones });
    } catch (error) {
      if (!isInputError(error)) throw error;
      skipped.push({ file, reason: error.message });
    }
  }
  const [unseen] = unseenTiers;
  if (aligned.length > 0 && unseenTiers.size > 0)
    throw new InputError(`No TextGrid in ${folder} has a tier "${unseen}".`);
  return aligned;
}
