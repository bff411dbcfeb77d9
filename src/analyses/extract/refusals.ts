import { counted } from '../../base/display-text';
import { InputError } from '../../base/errors';
import { optionError } from '../../base/options';
import { contourCheckColumn, rowCheckColumn } from '../../corpus/contours/checksum';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { contourColumnNames } from '../../corpus/table/corpus';
import type { SpeechFolder } from '../../speech/folder';
import { extractOptions } from './options';

const samplingKeys = ['sample', 'points', 'vowels', 'phonesTier', 'interestTier'] as const;

export function isSamplingNew(settings: ExtractionSettings, earlier?: ExtractionSettings): boolean {
  return !!earlier && samplingKeys.some((key) => settings[key] !== earlier[key]);
}

/** Refuses where a run would replace contours that it did not make, or put them beside others of another kind. */
export function assertUpdatable(folder: SpeechFolder, settings: ExtractionSettings, force = false): void {
  const { rows, settings: stored } = folder;
  if (!rows) return;
  const { corpus } = rows;
  const { table } = corpus;
  const refuse = (cause: string): never => {
    throw new InputError(`${corpus.path} ${cause}. Choose another name for the new corpus.`);
  };
  if (table.find(...contourColumnNames) >= 0 && (table.find('f0') < 0 || table.find('f0_ref') < 0))
    refuse('has contours that Tunemap did not extract, and they would be replaced');
  const typed = rows.present.filter((row) => rows.hasTypedContour(row));
  if (typed.length > 0 && corpus.contours.unit !== 'normalised')
    refuse('has contours in another unit, which cannot share a table with those that Tunemap extracts');
  const clash = table.find('f0_ref') < 0 && ['dur', 'intensity'].find((name) => table.find(name) >= 0);
  if (clash) refuse(`has its own "${clash}" column, which would be replaced`);
  const unit =
    stored.extract?.unit ??
    (corpus.hasStretches && table.find(settings.unit) >= 0 ? settings.unit : 'utterance');
  if (unit !== settings.unit) refuse(`has a row for each ${unit}, not each ${settings.unit}`);
  if (force) return;

  if (!stored.extract && (stored.accents ?? stored.context ?? table.find(rowCheckColumn) >= 0))
    refuse('has the contours of another analysis');
  // A corpus with checksums and no settings is a copy of an extracted one.
  const isForeign = !stored.extract && table.find(contourCheckColumn) < 0;
  if (typed.length > 0 && (isForeign || isSamplingNew(settings, stored.extract))) {
    const message = `${table.place(typed[0])}: the contour was not extracted by Tunemap, or has been changed since (${counted(typed.length, 'such row')}), and would not match contours that are sampled in another way. Choose another name for the new corpus`;
    throw optionError((name) => `${message}, empty those f0 cells, or use ${name(extractOptions.force)}.`);
  }
}
