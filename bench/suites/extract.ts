import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from 'd3-array';
import { parseCorpus, type Corpus } from '../../src/corpus/table/corpus';
import type { ExtractionSettings } from '../../src/corpus/settings/extraction';
import { percent } from '../../src/base/display-text';
import { neighboursOfRows } from '../../src/reduce/quality';
import { runJob } from '../../src/runtime/run-job';
import { defaultExtraction } from '../../src/corpus/settings/extraction';
import { findIntervalTier, spokenIntervals } from '../../src/formats/praat/textgrid';
import { sampleContour } from '../../src/signal/sampling/sample';
import { openFolder } from '../../src/speech/folder';
import { mapParts, readSpeech } from '../../src/speech/read';
import { readTiers } from '../../src/speech/tiers';
import { jobContext } from '../../test/support/context';
import { folderWith } from '../../test/support/folders';
import { environment, timed } from '../support/measure';

/** How contours are cut was chosen on these Bestiary speakers: every other one, sorted as text. */
const developmentSpeakers = ['1072', '1451', '15', '1600', '1620', '1646', '1649', '1656', '1663', '1684'];
const seeds = [0, 1, 2];
const neighbourCount = 10;

export const parts = {
  async bestiary(data: string) {
    for (const sample of ['whole', 'nuclei'] as const) {
      const meta = join(data, 'bestiary/meta.csv');
      const { corpus, share } = await extract(join(data, 'bestiary/audio'), { sample, meta });
      const shares = await labelAgreement(corpus, corpus.labels());
      const isDevelopment = corpus.texts('speaker').map((speaker) => developmentSpeakers.includes(speaker));
      const of = (isWanted: (row: number) => boolean) =>
        percent(mean(shares.filter((_, row) => isWanted(row))));
      console.log(
        `${sample}: ${share}; neighbours with the label ${of(() => true)} ` +
          `(development ${of((row) => isDevelopment[row])}, held out ${of((row) => !isDevelopment[row])})`,
      );
    }
  },

  /** Contours that end before the last word begins, though no TextGrid is used in making them. */
  async creak(data: string) {
    const context = jobContext();
    const folder = await openFolder(context.files, { folder: join(data, 'bestiary/audio') });
    const plans = folder.recordings.flatMap((recording) =>
      recording.textGrid ? { recording, units: [{}] } : [],
    );
    const speech = await readSpeech(folder, plans, { speakers: { given: '_(\\d+)_' } }, context);
    const short = await mapParts(speech, async ({ recording, track }) => {
      const { timesSeconds } = sampleContour(await track(), {}, defaultExtraction);
      const words = spokenIntervals(findIntervalTier(await readTiers(context.files, recording), 'words'));
      return timesSeconds.at(-1) < words.at(-1).startSeconds ? [recording.name] : [];
    });
    console.log(
      `Of ${plans.length}, cut short: ${short}; skipped: ${speech.skipped.map(({ file }) => file)}`,
    );
  },

  async others(data: string) {
    const { corpus, share } = await extract(join(data, 'mandarin'));
    const tones = corpus.files.map((file) => file.replace(/^.*(\d)\.mp3$/, '$1'));
    console.log(
      `mandarin: ${share}; neighbours with the tone ${percent(mean(await labelAgreement(corpus, tones)))}`,
    );
    for (const name of ['derry', 'emodb', 'librispeech/one-each', 'arctic', 'ljspeech']) {
      console.log(`${name}: ${(await extract(join(data, name))).share}`);
    }
    for (const name of ['arctic', 'ljspeech']) {
      for (const unit of ['word', 'syllable'] as const) {
        console.log(`${name}, ${unit}s: ${(await extract(join(data, name), { unit })).share}`);
      }
    }
  },

  /** Adds every ninth recording in a second run, and counts the earlier lines that change. */
  async again(data: string) {
    const source = join(data, 'bestiary/audio');
    const names = readdirSync(source).filter((name) => name.endsWith('.wav'));
    const folder = folderWith();
    const out = join(folder, 'data.csv');
    let before: string[] = [];
    for (const batch of [
      names.filter((_, index) => index % 9 > 0),
      names.filter((_, index) => index % 9 === 0),
      [],
    ]) {
      for (const name of batch) copyFileSync(join(source, name), join(folder, name));
      const { seconds } = await timed(() => runJob(environment, 'extract.extract', { folder, out }));
      const lines = readFileSync(out, 'utf8').split('\n');
      const changed = before.filter((line) => !lines.includes(line)).length;
      console.log(`${batch.length} new recordings: ${seconds.toFixed(1)} s, ${changed} earlier rows changed`);
      before = lines;
    }
  },
};

async function extract(folder: string, settings: Partial<ExtractionSettings> = {}) {
  const out = join(folderWith(), 'data.csv');
  const { rowCount, recordingCount, skipped } = await runJob(environment, 'extract.extract', {
    folder,
    out,
    settings,
  });
  const total = settings.unit ? rowCount + skipped.length : recordingCount;
  return {
    corpus: parseCorpus(readFileSync(out), out),
    share: `${rowCount} rows of ${total} (${percent(rowCount / total)})`,
  };
}

/** For each row, the share of its neighbours on the default t-SNE map that have its label. NaN if it has none. */
async function labelAgreement(corpus: Corpus, labels: string[]): Promise<number[]> {
  const shares = labels.map((label) => (label === '' ? NaN : 0));
  for (const seed of seeds) {
    const request = {
      corpus: { path: corpus.path },
      settings: { method: 'tsne', features: 'shape' },
    } as const;
    const { positions } = await runJob(environment, 'map.computeMap', request, { seed });
    const map = { rows: labels.length, columns: 2, data: positions };
    neighboursOfRows(map, [...labels.keys()], neighbourCount).forEach((neighbour, at) => {
      const row = Math.floor(at / neighbourCount);
      shares[row] += Number(labels[neighbour] === labels[row]) / (neighbourCount * seeds.length);
    });
  }
  return shares;
}
