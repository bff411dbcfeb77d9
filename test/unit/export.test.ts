import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { exportCorpus } from '../../src/analyses/export/jobs';
import { parseTextGrid } from '../../src/formats/praat/read-textgrid';
import { createIntervalTier, formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

const data = `file,label,speaker,f0_ref,f0,recording_location
a,=1+1,s1,100,"[0, null, 240]",lab
b,=1+1,s2,200,"[40, 20, -240]",lab
c,</text><script>,s1,100,"[-20, -20, -20]",home
d,,s1,100,"[-20, 0, 20]",home
e,fall,s2,200,,home
`;
const map = {
  name: 't-SNE',
  positions: Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1, NaN, NaN),
  recipe: { version: 1, method: 'tsne', settings: { features: 'shape', perplexity: 12 }, seed: 77, rows: 3 },
};

async function exported(
  as: string,
  out: string,
  request: object = {},
  files: Record<string, string> = {},
  folder = folderWith({ 'data.csv': data, ...files }),
) {
  const input: any = { corpus: { path: join(folder, 'data.csv') }, as, out: join(folder, out), ...request };
  const { paths, notes } = await exportCorpus(input, jobContext());
  const texts = paths.map((path) => readFileSync(path, 'utf8'));
  const table = (index = 0): Record<string, string>[] => parse(texts[index], { columns: true });
  return { folder, paths, notes, texts, table };
}

test('the map figure draws each placed row in its colour, and keeps labels as text', async () => {
  const { texts, notes } = await exported(
    'figure',
    'f.svg',
    { map },
    { 'labels.csv': 'label,color\n=1+1,#123456\n' },
  );
  expect(texts[0].match(/stroke="#123456" stroke-width="1.6"/g)).toHaveLength(2);
  expect(texts[0]).toContain('&lt;/text&gt;&lt;script&gt; (1)');
  expect(texts[0]).not.toMatch(/<script|NaN/);
  expect(notes).toEqual(['Left out for having no place on the map: 1 of 5 rows.']);
});

test('the view is exported as it is filtered and coloured', async () => {
  const rows = [0, 1, 4];
  const categories = [
    { name: 's1', color: '#111111', rows: [0, 2, 3] },
    { name: 's2', color: '#222222', rows: [1, 4] },
  ];
  const coloring = {
    title: 'speaker',
    colors: ['#111111', '#222222', '#111111', '#111111', '#222222'],
    categories,
  };
  const { texts, notes } = await exported('figure', 'f.svg', { map, rows, coloring });
  expect(texts[0].match(/stroke="#\d+" stroke-width="1.6"/g)).toHaveLength(2);
  expect(texts[0]).toMatch(/coloured by speaker.*s1 \(1\).*s2 \(1\)/s);
  expect(notes).toEqual(['Left out for having no place on the map: 1 of 3 rows.']);
  expect((await exported('counts', 'c.csv', { rows })).texts).toEqual(["label,count\n'=1+1,2\nfall,1\n"]);
  expect(new Set((await exported('long', 'l.csv', { rows })).table().map(({ file }) => file))).toEqual(
    new Set('ab'),
  );
});

test('means are in semitones, over labelled rows, with gaps bridged', async () => {
  const { table } = await exported('means', 'm.csv');
  expect(
    table()
      .filter(({ label }) => label === "'=1+1")
      .map(({ mean, sd }) => [mean, sd]),
  ).toEqual([
    ['1', '1.4142'],
    ['3.5', '3.5355'],
    ['0', '16.9706'],
  ]);
  expect(table()).toHaveLength(6);
  const [figure] = (await exported('means', 'm.svg')).texts;
  expect(figure).toContain('=1+1 (n = 2)');
  expect(figure).not.toMatch(/<script|NaN/);
});

test('counts are by label and any column, and hold no formula', async () => {
  expect((await exported('counts', 'c.csv', { by: 'speaker' })).texts[0]).toBe(
    "label,speaker,count\n</text><script>,s1,1\n'=1+1,s1,1\n'=1+1,s2,1\nfall,s2,1\nNo label,s1,1\n",
  );
  await expect(exported('counts', 'c.csv', { column: 'tune' })).rejects.toThrow('no "tune" column');
});

test('the long table has a row for each point, with Hz recovered and gaps empty', async () => {
  const rows = (await exported('long', 'l.csv')).table();
  expect(rows).toHaveLength(12);
  expect(rows[1]).toMatchObject({ file: 'a', point: '2', time: '0.5', f0: '', hz: '' });
  expect(rows[5]).toMatchObject({ file: 'b', speaker: 's2', f0: '-240', semitones: '-12', hz: '100' });
});

test('ProsoBeast gets whole maps, whole contours and every label', async () => {
  const maps = {
    'data.maps/my_map.csv': 'file,x,y\na,1,2\nb,3,4\nc,5,6\nd,7,8\n',
    'data.maps/part.csv': 'file,x,y\na,1,2\n',
  };
  const { table, notes } = await exported('prosobeast', 'p.csv', {}, maps);
  expect(Object.keys(table()[0])).toEqual([
    'file',
    'info',
    'label',
    'location_my-map',
    'f0',
    'speaker',
    'f0_ref',
  ]);
  expect(table()[0]).toMatchObject({ 'location_my-map': '[1, 2]', f0: '[0, 120, 240]' });
  expect(table(1).map(({ label }) => label)).toEqual(
    expect.arrayContaining(table().map(({ label }) => label)),
  );
  expect(notes.join()).toMatch(/no contour.*"part".*"recording_location"/);
});

describe('for ProsoBeast', () => {
  const beast = (files: string[], labels: string[]) =>
    exported(
      'prosobeast',
      'p.csv',
      {},
      {
        'data.csv': `file,label,f0\n${files.map((file, row) => `${file},${labels[row]},"[200, 210]"\n`).join('')}`,
        'labels.csv': 'label\nunused\n',
      },
    );
  const cellsOf = (rows: Record<string, string>[], column: string) => rows.map((row) => row[column]);

  test('a name lacks the .wav that is added there, and labels stay exact', async () => {
    const { table, notes } = await beast(['a.wav', 's1/b.wav', 'c.take2'], ['-H', '=1+1', '']);
    expect(cellsOf(table(), 'file')).toEqual(['a', 'b', 'c.take2']);
    expect(cellsOf(table(), 'label')).toEqual(['-H', '=1+1', 'No label']);
    expect(cellsOf(table(1), 'label').sort()).toEqual(['-H', '=1+1', 'No label', 'unused']);
    expect(notes).toEqual([]);
  });

  test('numbers as labels are listed alone, and numbers as names stay text', async () => {
    const { table, notes } = await beast(['001.wav', '002.mp3'], ['1', '2']);
    expect(cellsOf(table(1), 'label')).toEqual(['1', '2']);
    expect(cellsOf(table(), 'file')).toEqual(['./001', './002']);
    expect(notes).toEqual([expect.stringMatching(/only \.wav.*002\.mp3/)]);
  });
});

describe('the unit', () => {
  const points = async (cell: string, pitchUnit?: string) => {
    const settings = JSON.stringify({ corpora: { 'data.csv': { pitchUnit } } });
    const files = { 'data.csv': `file,f0\na,"${cell}"\n`, 'tunemap.json': settings };
    const { table, notes } = await exported('long', 'l.csv', {}, files);
    return { notes, cells: table().map(({ f0, semitones, hz }) => [f0, semitones, hz].join()) };
  };

  test('Hz keeps its Hz beside a code for gaps', async () => {
    expect((await points('[100, -999, 200, -999, 400]')).cells).toEqual([
      '100,-12,100',
      ',,',
      '200,0,200',
      ',,',
      '400,12,400',
    ]);
  });

  test('semitones and ERB give semitones once they are stored', async () => {
    expect((await points('[-2, 3]', 'semitones')).cells).toEqual(['-2,-2,', '3,3,']);
    // Praat's erbToHertz(5) and hertzToErb(200).
    expect((await points('[5, 5.363258]', 'erb')).cells).toEqual(['5,-1.5329,183.05', '5.363258,0,200']);
  });

  test.each(['z', undefined])('%s gives no semitones, and says so', async (unit) => {
    expect(await points('[-1, 2]', unit)).toEqual({
      cells: ['-1,,', '2,,'],
      notes: [expect.stringContaining('no semitones')],
    });
  });
});

test('the methods paragraph gives the settings and the seed', async () => {
  const [text] = (await exported('methods', 'm.md', { map })).texts;
  expect(text).toMatch(/5 items from 2 speakers.*t-SNE.*perplexity = 12 and seed = 77\. A further 1 /);
  expect(text).toContain('\\</text\\>\\<script\\>');
  expect(text).not.toContain('tracked');
});

test('never writes over the corpus or its label set', async () => {
  await expect(exported('counts', 'data.csv')).rejects.toThrow('would replace');
  await expect(exported('counts', 'labels.csv', {}, { 'labels.csv': 'label\nfall\n' })).rejects.toThrow(
    'would replace',
  );
});

describe('TextGrids', () => {
  const span = { startSeconds: 0, endSeconds: 3 };
  const grid = formatTextGrid({ ...span, tiers: [createIntervalTier('words', span, [])] });
  const files = {
    'data.csv': 'file,start,end,label\na.wav,0,1,"say ""H*"""\na,2,3,L\na,2.5,3,M\n../b,0,2,L\nc,,,L\n',
    'a.TextGrid': grid,
  };
  const tiersOf = (text: string) =>
    parseTextGrid(Buffer.from(text), 'grid').tiers.map((tier: any) => [
      tier.name,
      ...tier.intervals.map(({ label }) => label),
    ]);

  test('are copied with a tier of labels, inside the folder, and overlapping rows lose nothing', async () => {
    const { folder, paths, texts, notes } = await exported('textgrids', 'out', {}, files);
    expect(paths).toEqual(['a', 'b'].map((name) => join(folder, 'out', `${name}.TextGrid`)));
    expect(tiersOf(texts[0])).toEqual([
      ['words', ''],
      ['label', 'say "H*"', '', 'L'],
      ['label-2', '', 'M'],
    ]);
    expect(tiersOf(texts[1])).toEqual([['label', 'L']]);
    expect(notes.join()).toMatch(/overlap.*c is left out/);
  });

  test('never replace the originals, even through a link', async () => {
    const folder = folderWith(files);
    symlinkSync(folder, join(folder, '.link'), 'junction');
    await expect(exported('textgrids', '.link', {}, {}, folder)).rejects.toThrow('would replace');
    expect(readFileSync(join(folder, 'a.TextGrid'), 'utf8')).toBe(grid);
  });
});

describe('turns', () => {
  const turns = 'file,start,end,label,log_likelihood\nnews.wav,61,65.5,Ann Lee,-3.5\nnews.wav,70,71,,\n';

  test('go into a .spk file with the header of the .seg file', async () => {
    const { texts } = await exported(
      'spk',
      'n.spk',
      {},
      { 'data.csv': turns, 'news.seg': 'TOP|1\nLBT|2\nx\nEND|3\n' },
    );
    expect(texts[0]).toMatch(
      /^TOP\|1\nLBT\|2\nSPK_01\|.*\n0:01:01\|0:01:05\|Person=Ann Lee\|Log Likelihood=-3.5\nEND\|3\n$/,
    );
    await expect(exported('spk', 'n.spk', {}, { 'data.csv': `${turns}other,0,1,Bo,\n` })).rejects.toThrow(
      'Export to a folder',
    );
  });

  test('go into RTTM', async () => {
    expect((await exported('rttm', 'n.rttm', {}, { 'data.csv': turns })).texts).toEqual([
      'SPEAKER news 1 61.000 4.500 <NA> <NA> Ann_Lee <NA> <NA>\n',
    ]);
    await expect(exported('rttm', 'n.rttm')).rejects.toThrow('no row with "start"');
  });
});
