import { extent } from 'd3-array';
import { unitsPerSemitone } from '../../corpus/contours/pitch-scale';
import { formatNumberList } from '../../formats/number-list';
import type { SampledContour } from './sample';

/** The cells that a contour is stored in, by column. Intensity is in dB below the row's loudest point. */
export function contourCells(
  { f0Hz, durationsSeconds, levelsDb = [] }: SampledContour,
  referenceHz: number,
): Record<'f0' | 'dur' | 'intensity', string> {
  const [faintestDb = 0, loudestDb = 0] = extent(levelsDb);
  return {
    f0: formatNumberList(
      f0Hz.map((hertz) => 12 * unitsPerSemitone * Math.log2(hertz / referenceHz)),
      1,
    ),
    dur: formatNumberList(durationsSeconds, 3),
    // A Pitch file that Praat has interpolated or smoothed has the same intensity in every frame.
    intensity:
      faintestDb < loudestDb
        ? formatNumberList(
            levelsDb.map((level) => level - loudestDb),
            0,
          )
        : '',
  };
}
