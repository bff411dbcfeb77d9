import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importTable } from '../../src/analyses/extract/jobs';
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
    'b,1,2,3,,"[20, 40]"',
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
  await run({ scale: 'octaves' });
  const { lines } = await run();
  writeFileSync(out, lines.join('\n').replace('kau,,', 'kau,Rise,'));
  await expect(run()).rejects.toThrow(/has been changed since/);
  expect((await run({}, true)).lines).toEqual(lines);
});
