import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { runAll } from '../../base/pool';
import type { ModelAccess } from '../../base/pretrained';
import type { Corpus } from '../../corpus/table/corpus';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { contourFeatures } from '../../learn/contour/features';
import { rowRange } from '../../numeric/linear';
import type { Matrix } from '../../numeric/matrix';
import { raggedRow } from '../../numeric/ragged';
import { fillGaps } from '../../numeric/series';
import { orReason } from '../../signal/pitch/recordings';
import { openWav2vec2 } from '../../signal/wav2vec2';
import { measureContours } from './contours';
import { describeClips, type SoundFeatures } from './describe';

export type FeatureKind = SoundFeatures | 'outline' | 'tune';

/** A row that could not be used. */
export interface Skipped {
  row: number;
  /** The row's name, and why. */
  message: string;
}

interface Options extends ModelAccess {
  /** Whether contours are the table's, or are measured from the recordings. */
  storedContours: boolean;
}

const clipsPerTask = 16;
/** About 400 MB of cepstra. Past it, every row's sequence is thinned. */
const mostFramesHeld = 2_000_000;
const leastFramesPerRow = 50;

/** Gives each row of a corpus as a matrix, with a row for each frame or segment, or a single one. */
export class FeatureReader {
  private readonly reasons = new Map<number, string>();
  private recordings?: Promise<RecordingIndex>;
  private contours?: Promise<Corpus>;

  constructor(
    readonly corpus: Corpus,
    readonly options: Options,
    private readonly context: JobContext,
  ) {}

  /** A list for each kind, with undefined for each row that cannot be used. */
  async read(
    kinds: readonly FeatureKind[],
    rows: readonly number[],
    onProgress?: (fraction: number) => void,
  ): Promise<(Matrix | undefined)[][]> {
    const heardKinds = [...new Set(kinds)].filter((kind) => kind !== 'outline' && kind !== 'tune');
    const heard = heardKinds.length > 0 ? await this.hear(heardKinds, rows, onProgress) : undefined;
    return Promise.all(
      kinds.map(async (kind) =>
        kind === 'outline' || kind === 'tune'
          ? this.trace(kind, rows)
          : rows.map((row) => heard?.get(row)?.[heardKinds.indexOf(kind)]),
      ),
    );
  }

  skipped(rows: readonly number[]): Skipped[] {
    return rows.map((row) => ({ row, message: `${this.corpus.describe(row)}: ${this.reasons.get(row)}` }));
  }

  /** For when so few rows can be used that there is nothing to do. */
  refusal(cause: string, unusable: readonly number[]): InputError {
    const examples = this.skipped(unusable.slice(0, 1)).map(({ message }) => message);
    return new InputError(
      [cause, ...examples].join(` Rows that cannot be used: ${unusable.length}, such as `),
    );
  }

  private async hear(
    kinds: SoundFeatures[],
    rows: readonly number[],
    onProgress?: (fraction: number) => void,
  ) {
    const { allowDownload, modelFolder } = this.options;
    const access = { allowDownload, modelFolder };
    if (kinds.includes('wav2vec2')) await openWav2vec2(this.context.pretrained, access);
    const clips = (await this.paths(rows)).flatMap((path, at) =>
      path === undefined ? [] : { row: rows[at], path, stretch: this.corpus.stretch(rows[at]) },
    );
    const mostRows = Math.max(leastFramesPerRow, Math.floor(mostFramesHeld / rows.length));
    const inputs = range(0, clips.length, clipsPerTask).map((first) => {
      return { clips: clips.slice(first, first + clipsPerTask), kinds, mostRows, access };
    });
    const heard = new Map<number, Matrix[]>();
    (await runAll(this.context.pool, describeClips, inputs, onProgress)).flat().forEach((result, at) => {
      if ('reason' in result) this.reasons.set(clips[at].row, result.reason);
      else heard.set(clips[at].row, result);
    });
    return heard;
  }

  private async trace(kind: 'outline' | 'tune', rows: readonly number[]): Promise<(Matrix | undefined)[]> {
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
    return measureContours(this.corpus, await this.paths(range(this.corpus.rowCount)), this.context);
  }

  private async paths(rows: readonly number[]): Promise<(string | undefined)[]> {
    const { corpus } = this;
    const index = await (this.recordings ??= RecordingIndex.ofCorpus(this.context.files, corpus.path));
    const paths: (string | undefined)[] = [];
    for (const row of rows) {
      const found = await orReason(() => (assertLocated(corpus, row), index.require(corpus.files[row])));
      if (typeof found !== 'string') this.reasons.set(row, found.reason);
      paths.push(typeof found === 'string' ? found : undefined);
    }
    return paths;
  }
}

/** A time that cannot be read must not stand for the whole recording. */
function assertLocated(corpus: Corpus, row: number): void {
  const { table } = corpus;
  const hasTimes =
    corpus.hasStretches && ['start', 'end'].some((name) => table.cell(row, table.find(name)).trim());
  if (hasTimes && !corpus.stretch(row))
    throw new InputError(`${table.place(row)}: start and end must be numbers.`);
}
