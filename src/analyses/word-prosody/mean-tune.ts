import { mean, range } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { InputError, orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { chooseNuclei } from '../../corpus/alignment/spans';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { defaultExtraction } from '../../corpus/settings/extraction';
import { toHertz } from '../../corpus/contours/pitch-scale';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { readCorpusSettings } from '../../corpus/settings/settings';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { raggedLength, raggedRow } from '../../numeric/ragged';
import { fillGaps, stretchTo } from '../../numeric/series';
import { pitchAt, type PitchTrack } from '../../signal/pitch/track';
import { resynthesise } from '../../signal/resynthesis/overlap-add';
import { soundOfRow } from '../../signal/row-sound';
import { locatePoints } from '../../signal/sampling/locate';
import { delayed, trackRowClip } from '../../speech/clip-track';
import { findTierSource, readTiers } from '../../speech/tiers';

export interface TuneRequest {
  corpus: CorpusSource;
  row: number;
  /** The column that holds `label`. */
  column: string;
  label: string;
}

export interface Retuned {
  sound: Sound;
  /** The label's mean contour at the row's own level, on the scale of the row's contour. */
  semitones: Float32Array;
  examples: number;
}

/** A row's recording, with its own timing and pitch level and the mean shape of a label's contours. */
export async function renderWithTune(
  { corpus: source, row, column, label }: TuneRequest,
  { files }: JobContext,
): Promise<Retuned> {
  const corpus = await loadCorpus(files, source);
  const own = raggedRow(corpus.contours.semitones, row);
  if (own.length < 2) throw new InputError(`${corpus.describe(row)} has no contour to replace.`);
  const { shape, examples } = meanShape(corpus, column, label, own.length);

  const index = await RecordingIndex.ofCorpus(files, source.path);
  const sound = await soundOfRow(index, corpus.files[row], corpus.stretch(row), corpus.channel(row));
  const offset = corpus.stretch(row)?.startSeconds ?? 0;
  const track = await trackRowClip({ corpus, row, index }, sound, offset);
  const timesSeconds = await timesOfPoints(corpus, row, index, track);
  const levelHz = 2 ** (mean(timesSeconds, (seconds) => Math.log2(pitchAt(track, seconds))) ?? NaN);
  if (Number.isNaN(levelHz)) throw new InputError(`${corpus.describe(row)} has no voice to carry a tune.`);
  const shapeAt = scaleLinear(timesSeconds, shape).clamp(true);
  return {
    sound: resynthesise(sound, delayed(track, -offset), {
      pitchHz: (seconds) => toHertz(shapeAt(offset + seconds), levelHz),
    }),
    semitones: shape.map((value) => value + (mean(own) ?? 0)),
    examples,
  };
}

/** About 0. Contours of the row's length match it nucleus for nucleus, so others count only if there are none. */
function meanShape(corpus: Corpus, column: string, label: string, points: number) {
  const { semitones } = corpus.contours;
  const labels = corpus.labels(column);
  const all = range(corpus.rowCount).filter(
    (row) => labels[row] === label && raggedRow(semitones, row).some(Number.isFinite),
  );
  if (all.length === 0) throw new InputError(`No row with the label "${label}" has a contour.`);
  const alike = all.filter((row) => raggedLength(semitones, row) === points);
  const contours = (alike.length > 0 ? alike : all).map((row) =>
    stretchTo(fillGaps(raggedRow(semitones, row)), points),
  );
  const means = Float32Array.from(range(points), (point) => mean(contours, (contour) => contour[point]) ?? 0);
  const level = mean(means) ?? 0;
  return { shape: means.map((value) => value - level), examples: contours.length };
}

/** When each of the row's points was spoken. */
async function timesOfPoints(
  corpus: Corpus,
  row: number,
  index: RecordingIndex,
  track: PitchTrack,
): Promise<number[]> {
  const { extract, context } = await readCorpusSettings(index.files, corpus.path);
  const stretch = corpus.stretch(row);
  // The words of a model of prosody are sampled evenly.
  const nuclei = context ? [] : await nucleiOf(index, corpus.files[row], extract);
  return locatePoints(track, { stretch, nuclei }, raggedLength(corpus.contours.semitones, row), extract);
}

/** None if there is no usable TextGrid. */
async function nucleiOf(
  index: RecordingIndex,
  file: string,
  settings = defaultExtraction,
): Promise<Stretch[]> {
  const found = await orReason(async () =>
    chooseNuclei(await readTiers(index.files, await findTierSource(index, file)), settings),
  );
  return 'reason' in found ? [] : found;
}
