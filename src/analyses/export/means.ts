import { deviation, mean, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Output } from '../../base/outputs';
import { rowsWithContour } from '../../corpus/contours/contours';
import { formatReport } from '../../formats/csv/write';
import { roundTo } from '../../formats/numbers';
import { selectLists, type Ragged } from '../../numeric/ragged';
import { rawFeatures } from '../../reduce/features/raw';
import { drawMeans, type MeanContour } from './figures/means-figure';
import { figureOutput } from './figures/output';
import { groupsOf, hasExtension, hasSemitones, noteLeftOut, type Subject } from './subject';

export async function exportMeans(subject: Subject): Promise<Output[]> {
  const { out } = subject.request;
  const { unit, semitones, written } = subject.corpus.contours;
  const isMeasured = hasSemitones(subject);
  const contours = meanContours(subject, isMeasured ? semitones : written);
  const axis = isMeasured ? 'f0 (semitones)' : unit === 'z' ? 'f0 (z-score)' : 'f0';
  if (!hasExtension(out, 'csv')) return [await figureOutput(out, drawMeans(contours, axis))];
  const cells = contours.flatMap(({ name, count, points }) =>
    points.map(({ time, mean, deviation }, point) => [
      name,
      count,
      point + 1,
      ...[time, mean, deviation].map((value) => roundTo(value, 4)),
    ]),
  );
  return [{ path: out, content: formatReport([subject.column, 'n', 'point', 'time', 'mean', 'sd'], cells) }];
}

/** For each label. A corpus with no labels gives the mean of all its rows. */
function meanContours(subject: Subject, lists: Ragged): MeanContour[] {
  const { corpus, labels } = subject;
  const usable = rowsWithContour(corpus.contours).filter(subject.includes);
  if (usable.length === 0) throw new InputError(`${corpus.path} has no contours.`);
  const labelled = usable.filter((row) => labels[row] !== '');
  const rows = labelled.length > 0 ? labelled : usable;
  noteLeftOut(subject, rows.length, 'no label or no contour');

  const { columns, data } = rawFeatures(selectLists(lists, rows));
  const firstValueOf = new Map(Array.from(rows, (row, index) => [row, index * columns]));
  return groupsOf(subject, (row) => firstValueOf.has(row)).map(({ name, color, rows: own }) => {
    const firsts = own.map((row) => firstValueOf.get(row) ?? 0);
    const points = range(columns).map((point) => {
      const values = firsts.map((first) => data[first + point]);
      return {
        time: point / Math.max(columns - 1, 1),
        mean: mean(values) ?? NaN,
        deviation: deviation(values) ?? NaN,
      };
    });
    return { name, color, count: own.length, points };
  });
}
