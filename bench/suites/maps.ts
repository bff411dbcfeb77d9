import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, median, range } from 'd3-array';
import { labelAgreement } from '../../src/analyses/map/agreement';
import { defaultMapSettings, type MapSettings } from '../../src/analyses/map/settings';
import { parseCorpus, type Corpus } from '../../src/corpus/table/corpus';
import { formatTable } from '../../src/formats/csv/write';
import { formatNumberList } from '../../src/formats/number-list';
import { matrixRow, type Matrix } from '../../src/numeric/matrix';
import { neighboursOfRows, sharedNeighbours } from '../../src/reduce/quality';
import { runJob } from '../../src/runtime/run-job';
import { tunemap } from '../../test/support/cli';
import { folderWith } from '../../test/support/folders';
import { measureCommand } from '../support/command';
import { readRealContours, warpedContours } from '../support/contours';
import { environment, timed } from '../support/measure';
import { runPeer } from '../support/python';

const neighbourCount = 10;
const recallRows = 10_000;
const seeds = [1, 2, 3];
/** The shape features were designed on these speakers alone. */
const developmentSpeakers = '1072 1451 15 1600 1620 1646 1649 1656 1663 1684'.split(' ');

export const parts = {
  async tsne(data: string) {
    for (const rows of [2000, 10_000]) await race(data, 'tsne', rows, ['scikit-learn', 'openTSNE']);
  },

  'tsne-large': (data: string) => race(data, 'tsne', 100_000, ['openTSNE'], [1]),

  async umap(data: string) {
    for (const rows of [10_000, 100_000]) await race(data, 'umap', rows, ['umap-learn']);
  },

  /** The whole command with its defaults, which include the shape features. */
  async scale(data: string) {
    for (const rows of [10_000, 100_000, 500_000]) {
      const { path } = writeCorpus(data, rows);
      const { seconds, peakMB } = measureCommand(['map', path]);
      console.log(`${rows} rows: ${seconds.toFixed(1)} s, ${peakMB} MB`);
    }
  },

  async features(data: string) {
    const bestiary = makeCorpus(
      'extract',
      join(data, 'bestiary/audio'),
      '--meta',
      join(data, 'bestiary/meta.csv'),
    );
    const speakers = bestiary.texts('speaker');
    const rowsOf = (isDevelopment: boolean) =>
      Uint32Array.from(speakers.keys()).filter(
        (row) => developmentSpeakers.includes(speakers[row]) === isDevelopment,
      );
    await reportAgreement('Bestiary', bestiary, bestiary.labels());
    await reportAgreement('Bestiary, development speakers alone', bestiary, bestiary.labels(), rowsOf(true));
    await reportAgreement('Bestiary, other speakers alone', bestiary, bestiary.labels(), rowsOf(false));
    const mandarin = makeCorpus('extract', join(data, 'mandarin'));
    await reportAgreement(
      'Mandarin tones',
      mandarin,
      mandarin.files.map((file) => file.at(-5)),
    );
    const phrases = makeCorpus('import', join(data, 'long-tables/pmy_scripted_noun_phrases.csv'));
    const texts = phrases.texts('interval_label').some(Boolean)
      ? phrases.texts('interval_label')
      : phrases.labels();
    await reportAgreement(
      'Papuan Malay, phrase-final or medial',
      phrases,
      texts.map((text) => text.slice(-3)),
    );
  },
};

/** From the odd rows of the Bestiary. The methods were tuned on the even ones, with another seed. */
function writeCorpus(data: string, rows: number): { path: string; points: Matrix } {
  const real = readRealContours(join(data, 'bestiary/data.csv')).filter((_, row) => row % 2 === 1);
  const points = warpedContours(real, rows, 2);
  points.data.set(points.data.map((semitones) => Math.round(2000 * semitones) / 100));
  const table = formatTable(
    ['file', 'f0'],
    range(rows).map((row) => [`r${row}`, formatNumberList(matrixRow(points, row), 2)]),
  );
  return { path: join(folderWith({ 'data.csv': table }), 'data.csv'), points };
}

/** Our time is the whole job's, with reading the CSV and starting the workers. A peer's is its fit alone. */
async function race(
  data: string,
  method: MapSettings['method'],
  rows: number,
  peers: string[],
  ownSeeds = seeds,
) {
  const { path, points } = writeCorpus(data, rows);
  const sample = range(Math.min(rows, recallRows));
  const truth = neighboursOfRows(points, sample, neighbourCount);
  const recallOf = (places: Float32Array) =>
    sharedNeighbours(
      truth,
      neighboursOfRows({ rows, columns: 2, data: places }, sample, neighbourCount),
      neighbourCount,
    );

  const request = { corpus: { path }, settings: { method, features: 'raw', durations: false } } as const;
  const runs = [];
  for (const seed of ownSeeds)
    runs.push(await timed(() => runJob(environment, 'map.computeMap', request, { seed })));
  const seconds = median(runs, (run) => run.seconds);
  console.log(
    `${rows} rows, Tunemap: ${seconds.toFixed(2)} s, recall ${mean(runs, (run) => recallOf(run.result.positions)).toFixed(3)}`,
  );

  writeFileSync(`${path}.in`, points.data);
  for (const peer of peers) {
    const timing = runPeer('maps.py', [peer], [peer, `${path}.in`, String(points.columns), `${path}.out`]);
    const recall = recallOf(new Float32Array(Uint8Array.from(readFileSync(`${path}.out`)).buffer));
    console.log(
      `  ${peer}: ${timing.seconds.toFixed(2)} s, recall ${recall.toFixed(3)}, ${(timing.seconds / seconds).toFixed(1)} times ours`,
    );
  }
}

function makeCorpus(...args: string[]): Corpus {
  const path = join(folderWith(), 'data.csv');
  const { status, stderr } = tunemap([...args, '--out', path]);
  if (status !== 0) throw new Error(stderr);
  return parseCorpus(readFileSync(path), path);
}

async function reportAgreement(title: string, { path }: Corpus, labels: string[], rows?: Uint32Array) {
  const shares: string[] = [];
  for (const features of ['shape', 'raw'] as const) {
    const agreements: number[] = [];
    for (const seed of seeds) {
      const settings = { ...defaultMapSettings, features };
      const map = {
        name: title,
        ...(await runJob(environment, 'map.computeMap', { corpus: { path }, settings, rows }, { seed })),
      };
      const { neighbours } = await runJob(environment, 'map.measureMap', { corpus: { path }, map });
      agreements.push(labelAgreement(neighbours, (row) => labels[row]));
    }
    shares.push(`${features} ${mean(agreements).toFixed(3)}`);
  }
  console.log(`${title} (${rows?.length ?? labels.length} rows): ${shares.join(', ')}`);
}
