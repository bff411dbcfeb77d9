import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { readContours, readListColumn } from '../../corpus/contours/contours';
import { isGapCode, unitNames, type PitchUnit } from '../../corpus/contours/pitch-scale';
import { saveCorpusSettings } from '../../corpus/settings/settings';
import { contourColumnNames, loadCorpus, type CorpusSource } from '../../corpus/table/corpus';

/** Refuses a unit in which most of the values would be no pitch. */
export async function storePitchUnit(
  { corpus: source, unit }: { corpus: CorpusSource; unit: PitchUnit },
  { files }: JobContext,
): Promise<void> {
  const { table, path } = await loadCorpus(files, source);
  const column = table.require(...contourColumnNames);
  const read = readContours(table, column, unit).written.values;
  const lost = readListColumn(table, column).lists.values.filter(
    (value, at) => Number.isNaN(read[at]) && !Number.isNaN(value) && !isGapCode(value, unit),
  );
  if (lost.length > read.filter(Number.isFinite).length) {
    throw new InputError(
      `Most values in ${path}, such as ${Number(lost[0].toPrecision(7))}, are no pitch in ${unitNames[unit]}.`,
    );
  }
  await saveCorpusSettings(files, path, { pitchUnit: unit });
}
