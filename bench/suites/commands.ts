// Every subcommand as a whole process, with an empty cache. Needs SoX and git.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathsIn } from '../support/assemble';
import { measureCommand } from '../support/command';
import { describeWorkspace, makeWorkspace, sizes, type Size } from '../support/workspace';

const tiers =
  '--syllables syllable --speaker ^([^_]+)_ --accents phono --boundaries rhythmic --label-map label-map.csv';

/** In order, as later commands read what earlier ones wrote. Each is a name for the table, then its arguments. */
const commands: [name: string, args?: string][] = [
  ['--version'],
  ['--help'],
  ['check', 'data.csv --no-audio'],
  ['diff', 'data.csv ours.csv'],
  ['diff --rev HEAD~1', 'data.csv'],
  ['history', 'data.csv r1'],
  ['merge', 'data.csv ours.csv theirs.csv'],
  ['install-merge-driver', 'data.csv'],
  ['label', 'ours.csv --set r0=Rise'],
  ['second-opinion', 'ours.csv --annotator c'],
  ['agree', 'data.csv --columns label,label_b'],
  ['import', 'points.csv --out imported.csv'],
  ...['pca', 'tsne', 'umap', 'vae2d', 'vae4d', 'rvae10d'].map((method): [string, string] => [
    `map --method ${method}`,
    'data.csv',
  ]),
  ['suggest', 'data.csv'],
  ['doubts', 'data.csv'],
  ['export --as figure', 'data.csv --out figure.png'],
  ['export --as means', 'data.csv --out means.svg'],
  ['export --as counts', 'data.csv --out counts.csv'],
  ['export --as long', 'data.csv --out long.csv'],
  ['export --as prosobeast', 'data.csv --out prosobeast/data.csv'],
  ['export --as methods', 'data.csv --out methods.md'],

  ['pitch', 'RECORDINGS --out pitch'],
  ['extract', 'speech --out speech/data.csv'],
  ['extract --unit word', 'speech --out speech/words.csv'],
  ['export --as textgrids', 'speech/words.csv --column info --out textgrids'],
  ['context train', 'speech --out context.json'],
  ['context evaluate', 'speech --model context.json'],
  ['context predict', 'speech --model context.json --out speech/context.csv'],
  ['context render', 'speech --model context.json --held-out --out rendered'],
  ['context ratings', 'ratings.csv'],

  ['accents train', `accents ${tiers} --out accents.json`],
  ['accents evaluate', `accents ${tiers}`],
  ['accents predict', 'accents --model accents.json'],
  ['accents corpus', `accents ${tiers} --out accents/data.csv`],
  ['accents tiers', 'accents/data.csv --out tiers'],

  ['train', 'emotions/data.csv --out emotions.json'],
  ['predict', 'emotions/data.csv --model emotions.json'],
  ...['svm', 'gmm', 'dnn-elm', 'conceptor', 'contour'].map((model): [string, string] => [
    `evaluate --model ${model}`,
    'emotions/data.csv',
  ]),
  ['triage train', 'emotions/data.csv --high W,A,F --out arousal.json'],

  ['triage', 'long --out long/data.csv'],
  ['triage score', 'long/data.csv --model arousal.json'],
  ['triage choose', 'long/data.csv --annotators a --count 20'],
  ['triage similar', 'long/data.csv --to SEGMENT'],
  ['triage tracks', 'long/data.csv --out tracks'],
  ['export --as rttm', 'long/data.csv --column file --out turns.rttm'],
  ['export --as spk', 'long/data.csv --column file --out spk'],
];

const placeholders: Record<string, (folder: string) => string | string[]> = {
  RECORDINGS: (folder) => pathsIn(folder, 'speech/audio'),
  SEGMENT: (folder) =>
    readFileSync(join(folder, 'long/data.csv'), 'utf8').split('\n')[1].split(',', 2).join('@'),
};

const measure = (size: Size) => (data: string) => {
  const cwd = makeWorkspace(data, size);
  console.log(`${describeWorkspace(cwd, size)}\n`);
  console.log('| Command | Input | Seconds | Processor seconds | Peak MB |\n| --- | --- | --- | --- | --- |');
  for (const [name, args = ''] of commands) {
    const words = `${name} ${args}`
      .trim()
      .split(' ')
      .flatMap((word) => placeholders[word]?.(cwd) ?? word);
    const { seconds, processorSeconds, peakMB } = measureCommand(words, { cwd });
    console.log(
      `| \`${name}\` | ${args.split(' ')[0]} | ${seconds.toFixed(2)} | ${processorSeconds.toFixed(2)} | ${peakMB} |`,
    );
  }
  rmSync(cwd, { recursive: true });
};

export const parts = { small: measure(sizes.small), large: measure(sizes.large) };
