import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { importTable } from '../../src/analyses/extract/jobs';
import { loadCorpus } from '../../src/corpus/table/corpus';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

function importer(table: string) {
  const root = folderWith({ 'points.csv': table });
  const out = join(root, 'data.csv');
  const run = async (options = {}, overwrite?: true) => {
    const { notes } = await importTable(
      { table: join(root, 'points.csv'), out, ...options },
      jobContext({ overwrite }),
    );
    return { notes, lines: readFileSync(out, 'utf8').trimEnd().split('\n') };
  };
  return { out, run };
}

const long = [
  'filename,interval_label,start,end,step,stepnumber,f0',
  '001,kau,1.5,2,0.2,2,210.5',
  '001,kau,1.5,2,0.1,1,200',
  '001,kau,1.5,2,0.3,3,--undefined--',
  '001,sa,3,4,0.25,1,180',
  '001,sa,3,4,0.75,3,190',
].join('\n');

it('makes a contour of the rows that share a file and a start, in order and with its gaps', async () => {
  expect(await importer(long).run()).toEqual({
    lines: [
      'file,start,end,info,label,interval_label,f0',
      '001,1.5,2,kau,,kau,"[200, 210.5, null]"',
      '001,3,4,sa,,sa,"[180, null, 190]"',
    ],
    notes: [expect.stringMatching(/vary within a contour: step\./)],
  });
});

it('gives the same corpus from semicolons and decimal commas', async () => {
  expect(await importer(long.replaceAll(',', ';').replaceAll('.', ',')).run()).toEqual(
    await importer(long).run(),
  );
});

it('reads one column for each point, in the order of their numbers', async () => {
  const wide = 'id,F1,F2,F3,f0_10,f0_2,f0_1,label\na,1,2,3,-1,NA,0.5,Fall\nb,1,2,3,,2,1,\n';
  expect((await importer(wide).run({ scale: 'semitones' })).lines).toEqual([
    'file,F1,F2,F3,label,f0',
    'a,1,2,3,Fall,"[10, null, -20]"',
    'b,1,2,3,,"[20, 40, null]"',
  ]);
});

it('does not run two contours together', async () => {
  const { run } = importer('file,take,time,f0\na,1,0,100\na,1,1,110\na,2,0,120\na,2,1,130\n');
  await expect(run()).rejects.toThrow(/line 4 repeats the time of line 2/);
  expect((await run({ by: ['take'] })).lines).toHaveLength(3);
});

it('names the line of a value that is no number', async () => {
  await expect(importer(long.replace('190', 'high')).run()).rejects.toThrow(
    /line 6: the f0 cell holds "high"/,
  );
});

it('does not split a contour at a start that is misspelt', async () => {
  expect(await importer(long.replace('1.5', '1.50')).run()).toEqual(await importer(long).run());
  await expect(importer(long.replace('1.5', '#REF!')).run()).rejects.toThrow(/line 2: the start cell/);
});

it('replaces an earlier import only until it has been labelled', async () => {
  const { run, out } = importer(long);
  await run({ valueColumn: 'step', scale: 'octaves' });
  const { lines } = await run();
  writeFileSync(out, lines.join('\n').replace('kau,,', 'kau,Rise,'));
  await expect(run()).rejects.toThrow(/has been changed since/);
  expect((await run({}, true)).lines).toEqual(lines);
});

async function imported(table: string, options = {}) {
  const { out, run } = importer(table);
  const { notes } = await run(options);
  const corpus = await loadCorpus(jobContext().files, { path: out });
  const contours: (number | null)[][] = corpus.texts('f0').map((cell) => JSON.parse(cell));
  return { corpus, contours, notes: notes.join(' '), unit: corpus.contours.unit };
}

const frames = (prefix: string, first: number, values: number[]) =>
  values.map((value, frame) => `${prefix},${(first + frame / 100).toFixed(3)},${value}\n`).join('');

describe('the columns of a wide table', () => {
  it.each([
    'f0_-20,f0_-10,f0_0,f0_10,f0_20',
    'f0_.20,f0_.10,f0_0,f0_10,f0_20',
    'f0_m20,f0_m10,f0_0,f0_10,f0_20',
    'f0_-50,f0_-40,f0_-30,f0_-20,f0_-10',
    't-20,t-10,t0,t+10,t+20',
    '-1,-0.5,0,0.5,1',
    'f0_0,f0_2.5,f0_5,f0_7.5,f0_10',
    'f0_0.00,f0_0.25,f0_0.50,f0_0.75,f0_1.00',
    'f0-1,f0-2,f0-3,f0-4,f0-5',
    'F0.1,F0.2,F0.3,F0.4,F0.5',
    'pitch 0%,pitch 25%,pitch 50%,pitch 75%,pitch 100%',
    'X8,X9,X10,X11,X12',
    'f0_onset,f0_25,f0_50,f0_75,f0_offset',
    'f0_start,f0_0.25,f0_mid,f0_0.75,f0_end',
    'f0_start,f0_q1,f0_mid,f0_q3,f0_end',
  ])('are all points, in order: %s', async (names) => {
    expect((await imported(`file,${names}\na,200,205,210,215,220\n`)).contours).toEqual([
      [200, 205, 210, 215, 220],
    ]);
  });

  it('are never the formants', async () => {
    const table = 'file,F1,F2,F3,f0_start,f0_mid,f0_end\na,500,1500,2500,200,220,180\n';
    expect((await imported(table)).contours).toEqual([[200, 220, 180]]);
    const unclear = table.replace('f0_start,f0_mid,f0_end', 'f0_min,f0_max,f0_mean');
    await expect(imported(unclear)).rejects.toThrow(/not plain which columns hold the pitch/);
    expect((await imported(unclear, { pointColumns: ['f0_max', 'f0_min'] })).contours).toEqual([[220, 200]]);
    await expect(imported('file,F1_Hz,F2_Hz,F3_Hz\na,500,1500,2500\n')).rejects.toThrow(/not plain/);
  });

  it('are asked for where two series hold pitch', async () => {
    const table = 'file,f0_1,f0_2,f0_3,st_1,st_2,st_3\na,100,200,400,0,12,24\n';
    await expect(imported(table)).rejects.toThrow(/f0_1 to f0_3 or st_1 to st_3/);
    expect(await imported(table, { pointColumns: ['st_1'] })).toMatchObject({
      contours: [[0, 12, 24]],
      unit: 'semitones',
    });
  });

  it('keep their times where cells are empty or the steps uneven', async () => {
    expect((await imported('file,p1,p2,p3,p4,p5,p6\na,200,210,220,230,,\n')).contours).toEqual([
      [200, 210, 220, 230, null, null],
    ]);
    expect(await imported('file,f0_0,f0_25,f0_100\na,200,210,240\n')).toMatchObject({
      contours: [[200, 210, 220, 230, 240]],
      notes: expect.stringMatching(/Interpolated/),
    });
  });
});

describe('the times of a long table', () => {
  const [before, after] = [
    [200, 196, 192, 188, 184],
    [132, 128, 124, 120, 116],
  ];
  const withGap = [...before, ...Array(12).fill(null), ...after];

  it('keep the gap between voiced frames', async () => {
    const rows = ['u1', 'u2', 'u3'].map(
      (file, at) => frames(file, 0.103 * (at + 1), before) + frames(file, 0.103 * (at + 1) + 0.17, after),
    );
    expect((await imported(`file,time,f0\n${rows.join('')}`)).contours).toEqual([withGap, withGap, withGap]);
  });

  it('count for more than numbers that were given afterwards', async () => {
    const rows = (frames('a', 0.1, before) + frames('a', 0.27, after)).trim().split('\n');
    const table = `index,file,Time (s),f0\n${rows.map((row, index) => `${index},${row}\n`).join('')}`;
    expect((await imported(table)).contours).toEqual([withGap]);
  });

  it('leave a gap for a first or last point that one contour lacks', async () => {
    const table = 'file,point,f0\na,1,100\na,2,110\na,3,120\na,4,130\nb,2,110\nb,3,120\n';
    expect((await imported(table)).contours[1]).toEqual([null, 110, 120, null]);
  });

  it('do not draw a short recording out to the length of a longer one', async () => {
    const table = `file,time,f0\n${frames('a', 0, [...before, ...after])}${frames('b', 0, before)}`;
    expect((await imported(table)).contours[1]).toEqual(before);
  });

  it("leave gaps for a stretch's voiceless edges", async () => {
    const { contours } = await imported(`file,start,end,time,f0\n${frames('a,1,1.07', 1.03, before)}`);
    expect(contours).toEqual([[null, null, null, ...before]]);
  });

  it('place the turning points of a stylised contour', async () => {
    expect((await imported('file,time,f0\na,0,100\na,0.1,200\na,0.5,120\na,0.8,150\n')).contours).toEqual([
      [100, 200, 180, 160, 140, 120, 130, 140, 150],
    ]);
  });

  it('part the contours of one recording at its pauses', async () => {
    const { corpus, contours } = await imported(
      `file,time,f0\n${frames('a', 0.1, before)}${frames('a', 3, after)}`,
    );
    expect(contours).toEqual([before, after]);
    expect([0, 1].map((row) => corpus.describe(row))).toEqual(['a 0.1–0.14 s', 'a 3–3.04 s']);
  });

  it('do not run words or takes together', async () => {
    const words = `file,word,time,f0\n${frames('a,one', 0.1, before)}${frames('a,two', 0.27, after)}`;
    await expect(imported(words)).rejects.toThrow(/change within one: word/);
    expect((await imported(words, { by: ['word'] })).corpus.describe(1)).toBe('a 0.27–0.31 s');
    expect((await imported(words, { by: ['file'] })).contours).toEqual([withGap]);
    const takes = `file,time,f0\n${frames('a', 0.1, before)}${frames('a', 0.103, after)}`;
    await expect(imported(takes)).rejects.toThrow(/line 7 repeats the time of line 6, or goes back/);
    const untimed = 'file,f0\na,200\na,210\nb,100\nb,110\na,300\na,310\n';
    await expect(imported(untimed)).rejects.toThrow(/line 6 returns to one/);
  });
});

describe('what is left out', () => {
  it.each([
    ['file,f0_1,f0_2,f0_3\na,200,210,220\nb,100,110,120\nTotal,300,320,340\n', 'line 4 (Total)'],
    ['file,f0_1,f0_2,f0_3\na,200,210,220\nb,100,110,120\nmean,150,160,170\n', 'line 4 (mean)'],
    ['file,time,f0\na,0,200\na,1,210\nb,0,100\nb,1,110\nTotal,,620\n', 'line 6 (Total)'],
    ['file,f0_1,f0_2,f0_3\na,200,210,220\nb,100,110,120\nMeasured in May,,,\n', 'line 4 (Measured in May)'],
  ])('is named: a row that sums up %#', async (table, place) => {
    const { corpus, notes } = await imported(table);
    expect(corpus.files).toEqual(['a', 'b']);
    expect(notes).toContain(place);
  });

  it('is not a recording of the word "total"', async () => {
    const { corpus } = await imported(
      'file,f0_1,f0_2,f0_3\nmean,200,210,220\ntable,100,110,120\ntotal,130,120,110\n',
    );
    expect(corpus.files).toEqual(['mean', 'table', 'total']);
  });

  it('is named: an impossible value and a column with no name', async () => {
    const { contours, notes } = await imported('file,f0_1,f0_2,f0_3,f0_4,\na,200,-999,21000,220,check\n');
    expect(contours).toEqual([[200, null, null, 220]]);
    expect(notes).toMatch(/no name: column 6.*1 value, such as 21000 on line 2/);
  });
});

it('stores the unit that it is told, and guesses none for small numbers', async () => {
  const table = 'file,f0_1,f0_2,f0_3\na,-1,0,-999\n';
  expect(await imported(table)).toMatchObject({ unit: 'unknown', contours: [[-1, 0, null]] });
  expect(await imported(table, { unit: 'z' })).toMatchObject({ unit: 'z', contours: [[-1, 0, null]] });
  expect(await imported(table, { scale: 'semitones' })).toMatchObject({
    unit: 'normalised',
    contours: [[-20, 0, null]],
  });
});
