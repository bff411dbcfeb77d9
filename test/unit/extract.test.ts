import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeTarget, extract, previewExtraction } from '../../src/analyses/extract/jobs';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { applyEdits, type CellEdit } from '../../src/corpus/table/edits';
import { RecordingIndex } from '../../src/corpus/recordings/recording-index';
import { formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { gridOf, pitchFile, tenths } from '../support/praat';
import { voiceWav } from '../support/voices';

const level = (hertz: number, frames = 60) => Array<number>(frames).fill(hertz);
/** An octave in 0.6 s. */
const rise = (fromHz: number) => level(0).map((_, frame) => fromHz * 2 ** (frame / 59));
const aligned = (firstEnd = 0.3) =>
  formatTextGrid(
    gridOf(0.6, {
      words: [
        [0, firstEnd, 'any'],
        [firstEnd, 0.6, 'man'],
      ],
      phones: tenths('EH1 N IY0 M AE1 N'),
    }),
  );
const corpusFiles = {
  'in/anna_1.Pitch': pitchFile(level(200)),
  'in/anna_2.Pitch': pitchFile(rise(200)),
  'in/bob_1.Pitch': pitchFile(level(100)),
  'in/bob_2.Pitch': pitchFile(rise(100)),
  'in/anna_2.TextGrid': aligned(),
};

function project(files: Record<string, string | Uint8Array> = corpusFiles) {
  const root = folderWith(files);
  const out = join(root, 'out/data.csv');
  const corpus = () => parseCorpus(readFileSync(out), out);
  return {
    root,
    out,
    corpus,
    text: () => readFileSync(out, 'utf8'),
    lists: (column: string): number[][] =>
      corpus()
        .texts(column)
        .map((cell) => JSON.parse(cell)),
    put: (name: string, content: string | Uint8Array) => writeFileSync(join(root, name), content),
    edit: (...cells: CellEdit[]) => writeFileSync(out, applyEdits(corpus().table, { cells })),
    run: (settings = {}, folder = 'in') =>
      extract({ folder: join(root, folder), out, settings }, jobContext()),
  };
}

describe('a first run', () => {
  it('tracks recordings, and gives contours from which Hz can be recovered', async () => {
    const { run, corpus, lists } = project({
      'in/a.wav': voiceWav({ f0Hz: (seconds) => 150 + 60 * seconds }),
    });
    await run();
    const hertz = lists('f0')[0].map((value) => Number(corpus().texts('f0_ref')[0]) * 2 ** (value / 240));
    expect(hertz).toHaveLength(30);
    hertz.forEach((value, point) => expect(Math.abs(value - (150 + (60 * point) / 29))).toBeLessThan(4));
  });

  it('normalises by the speaker that it guesses, and says so', async () => {
    const { run, corpus, lists } = project();
    expect((await run()).notes[0]).toMatch(/2 speakers \(anna, bob\), guessed/);
    expect(corpus().texts('speaker')).toEqual(['anna', 'anna', 'bob', 'bob']);
    expect(Math.abs(lists('f0')[1][29] - lists('f0')[3][29])).toBeLessThan(5);

    await run({ speaker: 'one' });
    expect(lists('f0')[1][29] - lists('f0')[3][29]).toBeCloseTo(240, 0);
  });

  it('samples five points in each stressed vowel', async () => {
    const { run, lists } = project();
    const { skipped } = await run({ sample: 'nuclei' });
    const [contour] = lists('f0');
    // The vowels start 0.4 s apart, their points 0.02 s, and the rise is 240 units in 0.59 s.
    expect(contour).toHaveLength(10);
    expect(contour[5] - contour[0]).toBeCloseTo((240 * 0.4) / 0.59, 0);
    expect(contour[1] - contour[0]).toBeCloseTo((240 * 0.02) / 0.59, 0);
    expect(lists('dur')).toEqual([[0.1, 0.1]]);
    expect(skipped.map(({ reason }) => reason)).toEqual(Array(3).fill('It has no TextGrid.'));
  });

  it.each([
    [{ unit: 'word' }, 'word', ['any', 'man']],
    [{ unit: 'syllable' }, 'syllable', ['EH1', 'N IY0', 'M AE1 N']],
    [{ tier: 'Words' }, 'interval', ['any', 'man']],
  ])('makes a row of each stretch with %o', async (settings, column, texts) => {
    const { run, corpus } = project();
    await run(settings);
    expect(corpus().texts(column)).toEqual(texts);
    expect(corpus().stretch(texts.length - 1)).toEqual({ startSeconds: 0.3, endSeconds: 0.6 });
  });

  it('gives a reason for each bad file, and the same rows as without them', async () => {
    const clean = project();
    await clean.run();
    const mixed = project({
      ...corpusFiles,
      'in/empty.wav': '',
      'in/pointer.wav': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n',
      'in/silent.Pitch': pitchFile(level(0)),
      'in/orphan.TextGrid': aligned(),
    });
    const { skipped } = await mixed.run();
    expect(skipped.map(({ file, reason }) => `${file}: ${reason}`)).toEqual(
      [/^empty.*is empty/, /^orphan.*no recording/, /^pointer.*git lfs/, /^silent.*voiced/].map((cause) =>
        expect.stringMatching(cause),
      ),
    );
    expect(mixed.text()).toBe(clean.text());
  });

  it('writes nothing if no file gives a row', async () => {
    const { run, root } = project({ 'in/empty.wav': '' });
    expect((await run()).rowCount).toBe(0);
    expect(existsSync(join(root, 'out'))).toBe(false);
  });

  it('lets two corpora in one folder keep their own recordings and settings', async () => {
    const { run, root, out } = project({ ...corpusFiles, 'other/anna_2.Pitch': pitchFile(rise(150)) });
    await run({ unit: 'word' });
    const second = join(root, 'out/second.csv');
    await extract({ folder: join(root, 'other'), out: second }, jobContext());
    const pitchOf = async (path: string) =>
      (await RecordingIndex.ofCorpus(jobContext().files, path)).find('anna_2', 'pitch');
    expect([await pitchOf(out), await pitchOf(second)]).toEqual(
      ['in', 'other'].map((name) => join(root, name, 'anna_2.Pitch')),
    );
    expect(readFileSync(second, 'utf8')).toMatch(/^file,info/);
  });
});

it('lends its recordings to a copy of the corpus, but not to a neighbour that has its own', async () => {
  const { run, root } = project({ ...corpusFiles, 'out/audio/anna_1.Pitch': pitchFile(rise(90)) });
  await run();
  const index = await RecordingIndex.ofCorpus(jobContext().files, join(root, 'out/other.csv'));
  expect(await index.find('anna_1', 'pitch')).toBe(join(root, 'out/audio/anna_1.Pitch'));
  expect(await index.find('bob_1', 'pitch')).toBe(join(root, 'in/bob_1.Pitch'));
});

describe('a joined table', () => {
  it('joins by file in any case, and reports what does not join', async () => {
    const meta =
      'File;Label;Speaker;age\nANNA_1.wav;=H;anna;30\nanna_2;NA;anna;30\nbob_1; Fall ;bob;40\ncarl_1;Fall;carl;9\n';
    const { run, root, corpus } = project({ ...corpusFiles, 'meta.csv': meta });
    const { notes } = await run({ meta: join(root, 'meta.csv') });
    expect(corpus().labels()).toEqual(['=H', 'NA', 'Fall', '']);
    expect(corpus().texts('age')).toEqual(['30', '30', '40', '']);
    expect(corpus().texts('speaker')[3]).toBe('bob');
    expect(notes.join('\n')).toMatch(/line 5: "carl_1"[^]*no row for bob_2/);
  });

  it('finds the column that names the recordings, whatever it is called', async () => {
    const meta = 'Stimuli\n\nid\tclip\tlabel\n1\tbob_1\tFall\n2\tanna_2\tRise\n';
    const { run, root, corpus } = project({ ...corpusFiles, 'meta.tsv': meta });
    await run({ meta: join(root, 'meta.tsv') });
    expect([corpus().labels(), corpus().texts('id')]).toEqual([
      ['', 'Rise', 'Fall', ''],
      ['', '2', '1', ''],
    ]);
  });

  it.each([
    ['id,label\n1,Fall\n', /no column names the recordings/],
    ['prime,target\nbob_1,bob_2\n', /either "prime" or "target"/],
  ])('does not guess which recordings %j is about', async (meta, message) => {
    const { run, root } = project({ ...corpusFiles, 'meta.csv': meta });
    await expect(run({ meta: join(root, 'meta.csv') })).rejects.toThrow(message);
  });

  it('refuses two different rows for one file', async () => {
    const { run, root } = project({ ...corpusFiles, 'meta.csv': 'file,label\nbob_1,Fall\nbob_1.wav,Rise\n' });
    await expect(run({ meta: join(root, 'meta.csv') })).rejects.toThrow(/line 3 and line 2/);
  });

  it('refuses a stretch that is not in seconds', async () => {
    const { run, root } = project({ ...corpusFiles, 'meta.csv': 'file,start,end\nbob_1,0:00,0:01\n' });
    await expect(run({ meta: join(root, 'meta.csv') })).rejects.toThrow(/line 2: start and end/);
  });

  it('cuts a conversation into its turns, each with its own reference', async () => {
    const { run, root, corpus } = project({
      'in/talk.wav': voiceWav({
        f0Hz: (seconds) => (seconds < 1.5 ? 110 : seconds < 1.7 ? 0 : 250),
        seconds: 2.2,
      }),
      'meta.csv': 'file,start,end,speaker\ntalk,0,1.5,bob\ntalk,1.7,2.2,anna\n',
    });
    await run({ meta: join(root, 'meta.csv') });
    expect(
      corpus()
        .texts('f0_ref')
        .map((cell) => Math.round(Number(cell))),
    ).toEqual([110, 250]);
  });
});

describe('running again', () => {
  it('adds one line for a new file, and changes no other', async () => {
    const { run, edit, put, text } = project();
    await run();
    edit({ row: 1, column: 'label', value: 'Rise, high' }, { row: 2, column: 'note', value: 'creaky' });
    const before = text().split('\n');
    put('in/anna_3.Pitch', pitchFile(level(204, 200)));
    await run();
    const after = text().split('\n');
    expect(after.splice(3, 1)[0]).toMatch(/^anna_3/);
    expect(after).toEqual(before);
  });

  it('keeps the row of a file that is gone, and a label that was changed or cleared', async () => {
    const { run, root, edit, text } = project({
      ...corpusFiles,
      'meta.csv': 'file,label\nanna_1,Fall\nanna_2,Fall\n',
    });
    await run({ meta: join(root, 'meta.csv') });
    edit({ row: 0, column: 'label', value: '' }, { row: 1, column: 'label', value: 'Rise' });
    const before = text();
    rmSync(join(root, 'in/bob_2.Pitch'));
    expect((await run()).notes.join()).toMatch(/1 earlier row.*in 2 cells/);
    expect(text()).toBe(before);
  });

  it('empties the contours that a new sampling cannot replace, and keeps their labels', async () => {
    const { run, edit, corpus } = project();
    await run();
    edit({ row: 0, column: 'label', value: 'Level' });
    await run({ sample: 'nuclei' });
    expect(corpus().texts('f0').map(Boolean)).toEqual([false, true, false, false]);
    expect(corpus().labels()[0]).toBe('Level');
  });

  it('renews its own contours when the pitch changes, and keeps those that were typed', async () => {
    const { run, edit, put, lists, corpus } = project();
    await run();
    const [typed, respelt] = [lists('f0')[0].with(3, 1.5), `c(${lists('f0')[2].join(', ')})`];
    edit({ row: 0, column: 'f0', value: JSON.stringify(typed) }, { row: 2, column: 'f0', value: respelt });
    put('in/anna_1.Pitch', pitchFile(rise(200)));
    put('in/bob_1.Pitch', pitchFile(rise(100)));
    expect((await run()).notes.join()).toMatch(/1 contour that you or another program wrote stayed/);
    expect(lists('f0')[0]).toEqual(typed);
    expect(lists('f0')[2]).toEqual(lists('f0')[3]);

    edit({ row: 0, column: 'f0', value: '' });
    await run();
    expect(corpus().texts('f0')[0]).toBe(corpus().texts('f0')[1]);
  });

  it('takes contours without a checksum for its own if it would write the same', async () => {
    const { run, edit, text } = project();
    await run();
    const before = text();
    edit({ row: 1, column: 'f0_check', value: '' });
    expect((await run()).notes.join()).not.toContain('stayed');
    expect(text()).toBe(before);
  });

  it('changes the sampling under a typed contour only by force', async () => {
    const { run, edit, text, root, out, lists } = project();
    await run();
    edit({ row: 1, column: 'f0', value: '[1, 2, 3]' });
    const before = text();
    await expect(run({ points: 10 })).rejects.toThrow(/line 3: the contour .* has been changed/);
    expect(text()).toBe(before);
    await extract({ folder: join(root, 'in'), out, settings: { points: 10 }, force: true }, jobContext());
    expect(lists('f0')[1]).toHaveLength(10);
  });

  it('samples from the corrected track', async () => {
    const { run, edit, lists } = project();
    await run();
    edit({ row: 0, column: 'f0_edits', value: 'halve 0.3-0.6' });
    await run({ points: 10 });
    expect(lists('f0')[0][9] - lists('f0')[0][0]).toBeCloseTo(-240, 0);
  });

  it('keeps the label of a word whose boundary was moved', async () => {
    const { run, edit, put, corpus } = project();
    await run({ unit: 'word' });
    edit({ row: 1, column: 'label', value: 'H*' });
    put('in/anna_2.TextGrid', aligned(0.25));
    await run();
    expect([corpus().labels(), corpus().texts('start')]).toEqual([
      ['', 'H*'],
      ['0', '0.25'],
    ]);
  });

  it('refuses to mix in other units or other recordings, or to replace foreign contours', async () => {
    const { run, put, text, root } = project({ ...corpusFiles, 'other/anna_1.Pitch': pitchFile(rise(90)) });
    await run();
    const before = text();
    await expect(run({ unit: 'word' })).rejects.toThrow(/each utterance, not each word/);
    await expect(run({}, 'other')).rejects.toThrow(/other recordings/);
    expect(text()).toBe(before);
    put('out/data.csv', 'file,f0\nanna_1,"[1, 2]"\n');
    await expect(run()).rejects.toThrow(/did not extract/);
    rmSync(join(root, 'out/tunemap.json'));
    put('out/data.csv', 'file,f0_ref,f0\nanna_1,200,"[1, 2]"\n');
    await expect(run()).rejects.toThrow(/not extracted by Tunemap/);
  });
});

it('previews the settings on real files without writing', async () => {
  const { root, out } = project();
  const preview = await previewExtraction(
    { folder: join(root, 'in'), out, settings: { sample: 'nuclei' } },
    jobContext(),
  );
  expect(preview).toMatchObject({ speakers: ['anna', 'bob'], guessedPattern: '^([^_]+)_' });
  expect(preview.examples.slice(0, 2)).toMatchObject([
    { reason: 'It has no TextGrid.' },
    { rows: [{ vowels: ['EH1', 'AE1'] }] },
  ]);
  expect(existsSync(join(root, 'out'))).toBe(false);
});

it('proposes a free name beside the audio folder, and later the corpus that was made from it', async () => {
  const root = folderWith({
    'audio/a.Pitch': pitchFile(rise(100)),
    'data.csv': 'file\n',
    'meta.csv': 'file\n',
  });
  const folder = join(root, 'audio');
  const first = await describeTarget({ folder }, jobContext());
  expect(first).toMatchObject({
    out: join(root, 'contours.csv'),
    exists: false,
    settings: { meta: join(root, 'meta.csv') },
  });
  await extract({ folder, out: first.out, settings: { points: 12 } }, jobContext());
  expect(await describeTarget({ folder }, jobContext())).toMatchObject({
    out: first.out,
    exists: true,
    settings: { points: 12 },
  });
});
