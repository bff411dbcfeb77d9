// The three autoencoder maps against the paper's recipe in PyTorch, on the Bestiary's 328 contours of 15 points.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, range } from 'd3-array';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { raggedRow } from '../../src/numeric/ragged';
import { runJob } from '../../src/runtime/run-job';
import { folderWith } from '../../test/support/folders';
import { environment, timed } from '../support/measure';
import { runPeer } from '../support/python';

const seeds = [1, 2, 3];
/** The recipe's RVAE stops after this many epochs. Unless FULL_RVAE is set, fewer are timed and scaled up. */
const [rvaeEpochs, timedRvaeEpochs] = [3442, 150];

const python = (action: string, input: unknown, ...args: string[]) =>
  runPeer(
    'autoencoders.py',
    ['scikit-learn', 'torch'],
    [action, join(folderWith({ 'input.json': JSON.stringify(input) }), 'input.json'), ...args],
  );

const compare = (method: 'vae2d' | 'vae4d' | 'rvae10d', savedColumn: string) => async (data: string) => {
  const path = join(data, 'bestiary/saved-by-prosobeast.csv');
  const corpus = parseCorpus(readFileSync(path), path);
  const rows = range(corpus.rowCount);
  const contours = rows.map((row) => [...raggedRow(corpus.contours.written, row)]);

  const runs = [];
  for (const seed of seeds) {
    const request = { corpus: { path }, settings: { method, features: 'raw', durations: false } } as const;
    runs.push(await timed(() => runJob(environment, 'map.computeMap', request, { seed })));
  }
  const isScaled = method === 'rvae10d' && !process.env.FULL_RVAE;
  const peer = python('train', contours, method, ...(isScaled ? [String(timedRvaeEpochs)] : []));
  const peerSeconds = isScaled ? peer.epochSeconds * rvaeEpochs : peer.seconds;

  const ours = runs.map(({ result: { positions } }) =>
    rows.map((row) => [positions[2 * row], positions[2 * row + 1]]),
  );
  const saved = corpus.texts(savedColumn).map((cell) => JSON.parse(cell));
  const [ofPeer, ofSaved, ...ofOurs] = python('judge', { contours, maps: [peer.map, saved, ...ours] }).map(
    (value) => value.toFixed(3),
  );
  const seconds = median(runs, (run) => run.seconds);
  console.log(
    `Tunemap: ${runs.map((run) => run.seconds.toFixed(2)).join(', ')} s, trustworthiness ${ofOurs.join(', ')}`,
  );
  console.log(
    isScaled
      ? `PyTorch: ${peerSeconds.toFixed(0)} s, scaled from the median of ${peer.epochs} epochs to ${rvaeEpochs}`
      : `PyTorch: ${peerSeconds.toFixed(1)} s for ${peer.epochs} epochs, trustworthiness ${ofPeer}`,
  );
  console.log(`The map that ProsoBeast saved: trustworthiness ${ofSaved}`);
  console.log(`${(peerSeconds / seconds).toFixed(0)} times faster, at the median`);
};

export const parts = {
  vae2d: compare('vae2d', 'location_VAE-2D'),
  vae4d: compare('vae4d', 'location_VAE-4D'),
  rvae10d: compare('rvae10d', 'location_RVAE-10D'),
};
