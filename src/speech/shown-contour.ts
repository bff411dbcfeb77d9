import { orReason } from '../base/errors';
import type { Files } from '../base/files';
import { chooseNuclei } from '../corpus/alignment/spans';
import { toHertz } from '../corpus/contours/pitch-scale';
import { readCorpusSettings } from '../corpus/settings/settings';
import { listMeaning } from '../formats/number-list';
import { parseDecimal } from '../formats/numbers';
import { raggedRow } from '../numeric/ragged';
import type { ShownPoint } from '../signal/pitch/restate';
import type { PitchTrack } from '../signal/pitch/track';
import { placeShown } from '../signal/sampling/shown';
import type { LinkedRows } from './rows/linked-rows';
import { readTiers } from './tiers';

/** A row's stored contour in Hz, at the times that it was most likely sampled at. Empty if it gives no Hz. */
export async function shownContour(
  files: Files,
  rows: LinkedRows,
  row: number,
  track: PitchTrack,
): Promise<ShownPoint[]> {
  const { corpus } = rows;
  if (rows.cell(row, 'f0') === '') return [];
  const { semitones, referenceHz } = corpus.contours;
  const hertz = Array.from(raggedRow(semitones, row), (value) => toHertz(value, referenceHz[row]));
  const { extract } = await readCorpusSettings(files, corpus.path);
  const recording = rows.recordingOf(row);
  const read =
    extract?.sample === 'nuclei' && recording
      ? await orReason(async () => ({ nuclei: chooseNuclei(await readTiers(files, recording), extract) }))
      : {};
  const place = { stretch: corpus.stretch(row), seconds: parseDecimal(listMeaning(rows.cell(row, 'dur'))) };
  return placeShown(track, hertz, { ...place, ...read }, extract);
}
