import { min, range } from 'd3-array';
import { counted } from '../../base/display-text';
import { InputError, orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { runAll } from '../../base/pool';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Corpus } from '../../corpus/table/corpus';
import type { Matrix } from '../../numeric/matrix';
import { bandUpTo } from '../../signal/acoustics/band';
import { acousticRateHz } from '../../signal/acoustics/frames';
import { openWav2vec2 } from '../../signal/wav2vec2';
import { extractFeatures, type AcousticKind, type ClipRequest } from './extract';
import type { Bandwidth, FeatureRecipe } from './statistics';

/** A row that could not be used. */
export interface Skipped {
  row: number;
  /** The row's name, and why. */
  message: string;
}

type Progress = (fraction: number) => void;

const mostClipsPerTask = 16;
/** About 400 MB of cepstra. Past it, every row's sequence is thinned. */
const mostFramesHeld = 2_000_000;
const leastFramesPerRow = 50;
/** A vowel alone may have as little treble as a telephone call. */
const probeSeconds = 6;
const mostOtherRecordings = 50;

/** Gives rows of a corpus as matrices of acoustic features, and remembers why the others have none. */
export class AcousticReader {
  readonly reasons = new Map<number, string>();
  private readonly recipe: FeatureRecipe;
  /** The highest frequency of each recording that has been read, by its `file` cell. */
  private readonly limitsHz = new Map<string, number>();
  private recordings?: Promise<RecordingIndex>;

  constructor(
    readonly corpus: Corpus,
    { band, chunkCount, modelFolder, allowDownload }: FeatureRecipe,
    protected readonly context: JobContext,
  ) {
    this.recipe = { band, chunkCount, modelFolder, allowDownload };
  }

  /** Of the recordings that have been read, for a model to keep. */
  get bandwidth(): Bandwidth {
    return { band: this.recipe.band, limitHz: min(this.limitsHz.values()) };
  }

  /** A matrix of each kind, for each row that can be used. */
  async read(
    kinds: readonly AcousticKind[],
    rows: readonly number[],
    onProgress?: Progress,
  ): Promise<Map<number, Matrix[]>> {
    const { recipe, corpus } = this;
    const { pool, pretrained } = this.context;
    if (kinds.includes('wav2vec2')) await openWav2vec2(pretrained, recipe);
    const probed = new Set(this.limitsHz.keys());
    const clips = (await this.paths(rows)).flatMap((path, at) => {
      if (path === undefined) return [];
      const row = rows[at];
      const isFirst = !probed.has(corpus.files[row]);
      probed.add(corpus.files[row]);
      return { row, path, stretch: corpus.stretch(row), probe: isFirst ? this.probeAt(row) : undefined };
    });
    const mostRows = Math.max(leastFramesPerRow, Math.floor(mostFramesHeld / rows.length));
    const size = Math.min(mostClipsPerTask, Math.ceil(clips.length / pool.size) || 1);
    const inputs = range(0, clips.length, size).map((first) => {
      return { clips: clips.slice(first, first + size), kinds, mostRows, recipe };
    });
    const features = new Map<number, Matrix[]>();
    (await runAll(pool, extractFeatures, inputs, onProgress)).flat().forEach((result, at) => {
      const { row } = clips[at];
      if ('reason' in result) return void this.reasons.set(row, result.reason);
      features.set(row, result.matrices);
      if (result.limitHz) this.limitsHz.set(corpus.files[row], result.limitHz);
    });
    return features;
  }

  /**
   * As `read`, on the band that these rows share with a sample of the corpus's other recordings, which is
   * then kept for later reads. `otherLimitHz` is that of recordings elsewhere. Nearly every corpus is all wideband, so that is tried first.
   */
  async readOnSharedBand(
    kinds: readonly AcousticKind[],
    rows: readonly number[],
    onProgress?: Progress,
    otherLimitHz?: number,
  ): Promise<Map<number, Matrix[]>> {
    const features = await this.read(kinds, rows, onProgress);
    const unread = [...new Map(this.corpus.files.map((file, row) => [file, row]))]
      .filter(([file]) => !this.limitsHz.has(file))
      .map(([, row]) => row);
    const step = Math.ceil(unread.length / mostOtherRecordings);
    await this.read(
      [],
      unread.filter((_, at) => at % step === 0),
    );
    // Recordings that are all alike are compared on all that they hold.
    const limitsHz = new Set(this.limitsHz.values());
    if (otherLimitHz) limitsHz.add(otherLimitHz);
    const band = limitsHz.size > 1 ? bandUpTo(Math.min(...limitsHz)) : undefined;
    if (!band || band.highHz === this.recipe.band?.highHz) return features;
    this.recipe.band = band;
    return this.read(kinds, rows, onProgress);
  }

  /** What the user should know of the recordings that were read, for a model that learnt on this bandwidth. */
  notes({ band, limitHz }: Bandwidth = this.bandwidth): string[] {
    const learntHz = limitHz ?? acousticRateHz / 2;
    const unlike = [...this.limitsHz].filter(([, own]) => (band ? own < learntHz : own !== learntHz));
    // A model from before bandwidths were kept may have learnt on any one.
    if (unlike.length > 0 && (limitHz !== undefined || unlike.length < this.limitsHz.size)) {
      const [[file, own]] = unlike;
      return [
        `The model learnt on sound up to ${learntHz} Hz. Expect mistakes in ${counted(unlike.length, 'recording')} of another bandwidth, such as ${file} (${own} Hz), or train again on a table that holds some, labelled or not.`,
      ];
    }
    return band
      ? [
          `Recordings differ in bandwidth, as telephone and studio speech do, so all are compared from ${band.lowHz} to ${band.highHz} Hz.`,
        ]
      : [];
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

  /** Each row's recording, or undefined. */
  async paths(rows: readonly number[]): Promise<(string | undefined)[]> {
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

  private probeAt(row: number): ClipRequest['probe'] {
    const stretch = this.corpus.stretch(row);
    if (!stretch) return {};
    const startSeconds = Math.max(0, stretch.startSeconds - 1);
    return { stretch: { startSeconds, endSeconds: startSeconds + probeSeconds } };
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
