import type { JobContext } from '../../base/job';
import type { Corpus } from '../../corpus/table/corpus';
import { contourFeatures } from '../../learn/contour/features';
import type { AcousticKind } from '../../learn/features/extract';
import { AcousticReader } from '../../learn/features/reader';
import type { FeatureRecipe } from '../../learn/features/statistics';
import { rowRange } from '../../numeric/linear';
import type { Matrix } from '../../numeric/matrix';
import { raggedRow } from '../../numeric/ragged';
import { fillGaps } from '../../numeric/series';
import { speakersOfRows, type RowSpeakers } from '../../speech/speakers/of-corpus';
import { measureContours } from './contours';

export type FeatureKind = AcousticKind | 'outline' | 'tune';

interface Options extends FeatureRecipe {
  /** Whether contours are the table's, or are measured from the recordings. */
  storedContours: boolean;
  speakerPattern?: string;
}

interface ReadOptions {
  onProgress?: (fraction: number) => void;
  /** For the rows that a new model learns from. */
  settlesBand?: boolean;
}

/** Gives each row of a corpus as a matrix, with a row for each frame or segment, or a single one. */
export class FeatureReader extends AcousticReader {
  private contours?: Promise<Corpus>;
  private foundSpeakers?: Promise<RowSpeakers>;

  constructor(
    corpus: Corpus,
    readonly options: Options,
    context: JobContext,
  ) {
    super(corpus, options, context);
  }

  /** Found when first asked for, since that may take the sound. */
  speakers(): Promise<RowSpeakers> {
    return (this.foundSpeakers ??= speakersOfRows(this.corpus, this.options.speakerPattern, this.context));
  }

  /** A list for each kind, with undefined for each row that cannot be used. */
  async features(
    kinds: readonly FeatureKind[],
    rows: readonly number[],
    { onProgress, settlesBand }: ReadOptions = {},
  ): Promise<(Matrix | undefined)[][]> {
    const acoustic = [...new Set(kinds)].filter((kind) => kind !== 'outline' && kind !== 'tune');
    const read = () =>
      settlesBand ? this.readOnSharedBand(acoustic, rows, onProgress) : this.read(acoustic, rows, onProgress);
    const measured = acoustic.length > 0 ? await read() : undefined;
    return Promise.all(
      kinds.map(async (kind) =>
        kind === 'outline' || kind === 'tune'
          ? this.ofContours(kind, rows)
          : rows.map((row) => measured?.get(row)?.[acoustic.indexOf(kind)]),
      ),
    );
  }

  private async ofContours(
    kind: 'outline' | 'tune',
    rows: readonly number[],
  ): Promise<(Matrix | undefined)[]> {
    const corpus = this.options.storedContours ? this.corpus : await (this.contours ??= this.measure());
    const outlines = kind === 'outline' ? contourFeatures(corpus, rows) : undefined;
    return rows.map((row, at) => {
      const tune = raggedRow(corpus.contours.semitones, row);
      if (tune.every(Number.isNaN)) {
        if (!this.reasons.has(row)) this.reasons.set(row, 'It has no contour.');
        return undefined;
      }
      return outlines
        ? rowRange(outlines, at, at + 1)
        : { rows: tune.length, columns: 1, data: fillGaps(tune) };
    });
  }

  private async measure(): Promise<Corpus> {
    return measureContours(this.corpus, (await this.speakers()).names, this.context);
  }
}
