// A VAE-2D map keeps its decoder in its recipe, so that any place on the map has a contour.
import { extent, median, range } from 'd3-array';
import * as z from 'zod';
import {
  isAbsolute,
  semitonesAbove,
  valueInHertz,
  valuesPerSemitone,
} from '../../corpus/contours/pitch-scale';
import type { Corpus } from '../../corpus/table/corpus';
import type { StoredMap } from '../../corpus/maps/files';
import { parseJson } from '../../formats/json';
import { formatWeights } from '../../formats/weights';
import { matrixFromRows, matrixRow } from '../../numeric/matrix';
import { decodeVae, vaeDecoderSchema, type VaeDecoder } from '../../reduce/autoencoder/vae';
import type { DecodedGrid } from './decoded-grid';
import type { FeatureSettings, RowFeatures } from './features';

const gridSide = 48;
/** The grid reaches this share of the map's size beyond it. */
const gridMargin = 0.25;

const storedDecoderSchema = vaeDecoderSchema.extend({
  contourLength: z.int().positive(),
  /** The outputs are in Hz or ERB, or else in a unit of which this many make a semitone. */
  unit: z.union([
    z.object({ referenceHz: z.number().positive(), isErb: z.boolean().optional() }),
    z.object({ perSemitone: z.number().positive() }),
  ]),
});

/** As JSON holds it. Undefined if the features hold no contour. */
export function storeDecoder(
  decoder: VaeDecoder,
  corpus: Corpus,
  { features }: FeatureSettings,
  { contourLength }: RowFeatures,
): unknown {
  if (features === 'columns') return undefined;
  const { unit, referenceHz } = corpus.contours;
  const rawUnit = isAbsolute(unit)
    ? { referenceHz: median(referenceHz), ...(unit === 'erb' && { isErb: true }) }
    : { perSemitone: valuesPerSemitone[unit] };
  const model = {
    version: 1,
    ...decoder,
    contourLength,
    unit: features === 'raw' ? rawUnit : { perSemitone: 1 },
  };
  return JSON.parse(formatWeights(model));
}

/** Undefined if the map has no decoder. */
export function decodeGrid({ map }: { map: StoredMap }): DecodedGrid | undefined {
  if (map.recipe?.decoder === undefined) return undefined;
  const decoder = parseJson(
    Buffer.from(JSON.stringify(map.recipe.decoder)),
    `The decoder of ${map.name}`,
    storedDecoderSchema,
  );
  const { contourLength, unit } = decoder;

  const ranges = [0, 1].map((axis): [number, number] => {
    const [low = 0, high = 0] = extent(map.positions.filter((_, at) => at % 2 === axis));
    const margin = gridMargin * (high - low) || 1;
    return [low - margin, high + margin];
  });
  const [xs, ys] = ranges.map(([low, high]) =>
    range(gridSide).map((step) => low + ((high - low) * step) / (gridSide - 1)),
  );
  const decoded = decodeVae(decoder, matrixFromRows(ys.flatMap((y) => xs.map((x) => [x, y]))));
  const { data } = matrixFromRows(
    range(decoded.rows).map((row) => matrixRow(decoded, row).subarray(0, contourLength)),
  );
  const semitones = data.map((value) =>
    'perSemitone' in unit
      ? value / unit.perSemitone
      : semitonesAbove(Math.max(valueInHertz(value, unit.isErb ? 'erb' : 'hz'), 1), unit.referenceHz),
  );
  return { ranges, side: gridSide, contourLength: data.length / decoded.rows, semitones };
}
