// What every maker of rows shares.
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { median, range } from 'd3-array';
import { beforeAll, describe, expect, it } from 'vitest';
import { createSyllableCorpus, writeTiers } from '../../src/analyses/accents/jobs';
import { measureContours } from '../../src/analyses/classify/contours';
import { exportCorpus } from '../../src/analyses/export/export-corpus';
import { extract } from '../../src/analyses/extract/jobs';
import { surveySpeaker } from '../../src/analyses/pitch/jobs';
import { recordComparison, triageFolder } from '../../src/analyses/triage/jobs';
import { predict, render, train } from '../../src/analyses/word-prosody/jobs';
import { toHertz } from '../../src/corpus/contours/pitch-scale';
import { readMapFile, writeMapFile } from '../../src/corpus/maps/files';
import { compareWithRecord, recordRows } from '../../src/corpus/maps/made-from';
import { listRecordings, RecordingIndex } from '../../src/corpus/recordings/recording-index';
import { readCorpusSettings } from '../../src/corpus/settings/settings';
import { parseCorpus, type Corpus } from '../../src/corpus/table/corpus';
import { applyEdits, type CellEdit } from '../../src/corpus/table/edits';
import { formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { raggedRow } from '../../src/numeric/ragged';
import { speakersOfRows } from '../../src/speech/speakers/of-corpus';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { gridOf, pitchFile, tenths } from '../support/praat';
import { babble, quiet, recordingOf } from '../support/speech';

const context = jobContext();
const sample = resolve(import.meta.dirname, '../../sample/audio');
const open = (path: string) => parseCorpus(readFileSync(path), path);
const edit = (path: string, ...cells: CellEdit[]) =>
  writeFileSync(path, applyEdits(open(path).table, { cells }));
const rowsOf = (corpus: Corpus, name: string) =>
  range(corpus.rowCount).filter((row) => corpus.files[row].startsWith(name));

/** A project whose folder `in` holds the sample's recordings under new names. */
function projectOf(names: Record<string, string>, endings = ['ogg', 'TextGrid']) {
  const root = folderWith();
  const folder = join(root, 'in');
  mkdirSync(folder);
  for (const [name, source] of Object.entries(names))
    for (const ending of endings)
      copyFileSync(join(sample, `${source}.${ending}`), join(folder, `${name}.${ending}`));
  return { root, folder, out: join(root, 'data.csv') };
}

const named = (
  speakers: string[],
  count: number,
  nameOf = (speaker: string, take: number) => `${speaker}_0${take}`,
) =>
  Object.fromEntries(
    speakers.flatMap((speaker) =>
      range(1, count + 1).map((take) => [nameOf(speaker, take), `${speaker}_0${take}`]),
    ),
  );

describe('one folder, given to every maker of rows', () => {
  const { root, folder } = projectOf({ ...named(['f1', 'm1'], 3), m1_07: 'm1_07' });
  const model = join(root, 'model.json');
  const makers: Record<string, (out: string, speaker?: string) => Promise<unknown>> = {
    extract: (out, speaker) => extract({ folder, out, settings: { speaker } }, context),
    words: (out, speaker) => extract({ folder, out, settings: { speaker, unit: 'word' } }, context),
    accents: (out, speaker) => createSyllableCorpus({ folder, out, inputs: { speaker } }, context),
    triage: (out, speaker) => triageFolder({ folder, out, speaker }, context),
    context: (out, speaker) => predict({ folder, out, speaker, model }, context),
  };
  const makeAll = async (speaker?: string) => {
    const corpora: Corpus[] = [];
    for (const [name, make] of Object.entries(makers)) {
      await make(join(root, `${name}.csv`), speaker);
      corpora.push(open(join(root, `${name}.csv`)));
    }
    return corpora;
  };
  const voicesIn = (corpus: Corpus) => [
    ...new Set(
      corpus.files.map(
        (file, row) => `${file} ${corpus.texts('speaker')[row]} ${corpus.texts('f0_ref')[row]}`,
      ),
    ),
  ];
  const hertzIn = (corpus: Corpus, rows: number[]) =>
    median(
      rows.flatMap((row) =>
        [...raggedRow(corpus.contours.semitones, row)].map((value) =>
          toHertz(value, corpus.contours.referenceHz[row]),
        ),
      ),
    );

  beforeAll(async () => {
    // A recording without a TextGrid gives no words or syllables, and counts towards the reference all the same.
    copyFileSync(join(sample, 'f1_05.ogg'), join(folder, 'f1_05.ogg'));
    await train({ folder, out: model, encoders: ['syntax'], holdOut: 0 }, context);
  });

  it.each([
    [undefined, ['f1', 'm1']],
    ['one', ['']],
  ])('gives the same speakers and references with --speaker %s', async (speaker, names) => {
    const corpora = await makeAll(speaker);
    const [first, ...others] = corpora.map((corpus) =>
      voicesIn(corpus).filter((voice) => !voice.startsWith('f1_05')),
    );
    expect(first).toHaveLength(7);
    expect([...new Set(corpora[0].texts('speaker'))]).toEqual(names);
    for (const voices of others) expect(voices).toEqual(first);
  });

  it('gives the same corrected pitch, whichever corpus the correction was made in', async () => {
    const before = await makeAll('');
    edit(join(root, 'triage.csv'), { row: 0, column: 'f0_edits', value: 'halve 0-9' });
    const after = await makeAll();
    const table = parseCorpus(Buffer.from(`file\n${after[0].files.join('\n')}\n`), join(folder, '*'));
    const measured = await measureContours(table, after[0].texts('speaker'), context);
    expect(measured.contours.referenceHz[0]).toBeCloseTo(after[0].contours.referenceHz[0], 0);
    expect(hertzIn(measured, [0])).toBeCloseTo(hertzIn(after[0], [0]), 0);
    after.forEach((corpus, at) => {
      const rows = rowsOf(corpus, 'f1_01');
      expect(hertzIn(corpus, rows) / hertzIn(before[at], rows)).toBeCloseTo(0.5, 2);
      expect(hertzIn(corpus, rowsOf(corpus, 'f1_02'))).toBe(hertzIn(before[at], rowsOf(corpus, 'f1_02')));
    });
  });

  it('takes no rendered sound for a recording', async () => {
    const before = await listRecordings(context.files, folder);
    const out = join(folder, 'heard');
    await render({ folder, model, out }, context);
    expect(await listRecordings(context.files, folder)).toEqual(before);
    expect(await listRecordings(context.files, out)).toHaveLength(7 * 4);
  });

  it('keeps labels, typed speakers and typed contours, through a rename and a new recording', async () => {
    for (const name of Object.keys(makers)) {
      const path = join(root, `${name}.csv`);
      const rows = rowsOf(open(path), 'm1_02');
      const typed = { label: 'Mine', speaker: 'Max', f0: '[1, 2, 3]' };
      edit(
        path,
        ...rows.flatMap((row) => Object.entries(typed).map(([column, value]) => ({ row, column, value }))),
      );
    }
    for (const ending of ['ogg', 'TextGrid']) {
      renameSync(join(folder, `m1_02.${ending}`), join(folder, `m1_20.${ending}`));
      copyFileSync(join(sample, `m1_06.${ending}`), join(folder, `m1_06.${ending}`));
    }
    for (const corpus of await makeAll()) {
      const cellsOf = (name: string) =>
        ['label', 'speaker', 'f0'].map((column) => corpus.texts(column)[rowsOf(corpus, name)[0]]);
      expect(cellsOf('m1_20')).toEqual(['Mine', 'Max', '[1, 2, 3]']);
      expect(cellsOf('m1_06')).toEqual(['', 'm1', expect.stringContaining('[')]);
      expect(rowsOf(corpus, 'm1_02')).toEqual([]);
    }
    for (const corpus of await makeAll('^(.)'))
      expect(corpus.texts('speaker'), corpus.path).not.toContain('Max');
  });
});

describe('speakers', () => {
  const speakersIn = async (names: Record<string, string>, meta?: string) => {
    const { root, folder, out } = projectOf(names, ['ogg']);
    if (meta) writeFileSync(join(root, 'meta.csv'), meta);
    await extract({ folder, out, settings: { meta: meta && join(root, 'meta.csv') } }, context);
    return [...new Set(open(out).texts('speaker'))];
  };
  const voices = ['f1', 'f2', 'f3'];
  const numbered = named(voices, 3, (speaker, take) => `${speaker[1]}${take}`);
  const tableOf = (header: string, cellsOf: (name: string) => string) =>
    [header, ...Object.keys(numbered).map((name) => `${name},${cellsOf(name)}`)].join('\n');

  it('are not made of the sentences of one voice', async () => {
    expect(await speakersIn(named(['f1'], 6, (_, take) => `anna_s${take}`))).toEqual(['']);
  });

  it('are told apart under the same names if the voices differ', async () => {
    const names = named(voices, 1, (speaker) => `pilot_s${speaker[1]}`);
    expect(await speakersIn(names)).toEqual(['s1', 's2', 's3']);
  });

  it('are the part of the names that the voices support, wherever it stands', async () => {
    const names = named(
      voices,
      3,
      (speaker, take) => `${['ann', 'bea', 'cat'][take - 1]}_${['up', 'on', 'in'][voices.indexOf(speaker)]}`,
    );
    expect((await speakersIn(names)).sort()).toEqual(['in', 'on', 'up']);
  });

  it('come from a column such as Participant, and not from a Subject that is a topic', async () => {
    const meta = tableOf('file,Subject,PARTICIPANT', (name) => `topic${name[1]},p${name[0]}`);
    expect(await speakersIn(numbered, meta)).toEqual(['p1', 'p2', 'p3']);
    const path = join(projectOf(numbered, ['ogg']).folder, 'table.csv');
    const { column } = await speakersOfRows(parseCorpus(Buffer.from(meta), path), undefined, context);
    expect(column).toBe('PARTICIPANT');
  });

  it.each([
    [[100, 110, 200, 220], 400, 4],
    [[100, 110, 200, 220], 30, 1],
    [[190, 200, 210, 220], 400, 1],
  ])('of Pitch files at %j Hz for %d frames are %d', async (levelsHz, frames, count) => {
    const folder = folderWith(
      Object.fromEntries(levelsHz.map((hertz) => [`${hertz}.Pitch`, pitchFile(Array(frames).fill(hertz))])),
    );
    await extract({ folder, out: join(folder, 'data.csv') }, context);
    expect(new Set(open(join(folder, 'data.csv')).texts('speaker')).size).toBe(count);
  });
});

describe('an update', () => {
  const level = (hertz: number) => pitchFile(Array(60).fill(hertz));
  const aligned = (edge = 0.3, tier = 'words') =>
    formatTextGrid(
      gridOf(0.6, {
        [tier]: [
          [0, edge, 'any'],
          [edge, 0.6, 'man'],
        ],
        tags: [
          [0, edge, 'DET'],
          [edge, 0.6, 'NOUN'],
        ],
        syllable: [
          [0, edge, 'A-'],
          [edge, 0.6, '-men'],
        ],
        phones: tenths('EH1 N IY0 M AE1 N'),
      }),
    );
  const project = (files: Record<string, string | Uint8Array>) => {
    const root = folderWith(files);
    const [folder, out] = [join(root, 'in'), join(root, 'data.csv')];
    const put = (name: string, content: string | Uint8Array) => writeFileSync(join(folder, name), content);
    return { root, folder, out, put, run: (settings = {}) => extract({ folder, out, settings }, context) };
  };

  it('follows recordings that have swapped names', async () => {
    const { run, put, out } = project({ 'in/a.Pitch': level(200), 'in/b.Pitch': level(210) });
    await run();
    edit(out, { row: 0, column: 'label', value: 'Low' });
    put('a.Pitch', level(210));
    put('b.Pitch', level(200));
    expect((await run()).notes.join()).toContain('a.Pitch is now b.Pitch');
    expect([open(out).files, open(out).labels()]).toEqual([
      ['b.Pitch', 'a.Pitch'],
      ['Low', ''],
    ]);
  });

  it('keeps the places of renamed recordings on a map', async () => {
    const rise = (step: number) => pitchFile(range(60).map((frame) => 200 + step * frame));
    const { run, put, out, folder } = project({
      'in/a.Pitch': rise(1),
      'in/b.Pitch': rise(-1),
      'in/c.Pitch': rise(0.3),
    });
    await run();
    const positions = Float32Array.of(1, 2, 3, 4, 5, 6);
    const madeFrom = recordRows(open(out), {}, range(3));
    const recipe = { version: 1 as const, method: 'pca', settings: {}, seed: 0, rows: 3, madeFrom };
    await writeMapFile(context.files, open(out), { name: 'A', positions, recipe });
    put('a.Pitch', rise(-1));
    put('b.Pitch', rise(1));
    renameSync(join(folder, 'c.Pitch'), join(folder, 'd.Pitch'));
    edit(out, { row: 2, column: 'f0', value: '[1, 2]' });
    await run();
    const map = await readMapFile(context.files, open(out), 'A');
    expect(map.positions).toEqual(positions);
    expect(compareWithRecord(open(out), map)).toEqual({ changedRows: 1, fittedRows: 3 });
  });

  it('reports another take, and applies none of the old corrections to it', async () => {
    const { run, put, out, root, folder } = project({ 'in/a.Pitch': level(200), 'in/b.Pitch': level(201) });
    await run();
    edit(
      out,
      { row: 0, column: 'f0_edits', value: 'pitch 0-0.6 100 Hz' },
      { row: 0, column: 'label', value: 'Low' },
    );
    put('a.Pitch', level(202));
    const surveys = await surveySpeaker({ corpus: { path: out }, row: 0 }, context);
    expect(surveys.get(0)).toEqual({ reason: expect.stringContaining('another take') });
    await extract({ folder, out: join(root, 'other.csv') }, context);

    expect((await run()).notes.join()).toMatch(/another take.*: a\.Pitch.*set aside/);
    for (const path of [out, join(root, 'other.csv')])
      expect(Math.abs(open(path).contours.semitones.values[9])).toBeLessThan(0.2);
    expect(['label', 'f0_edits', 'f0_edits_old'].map((column) => open(out).texts(column)[0])).toEqual([
      'Low',
      '',
      'pitch 0-0.6 100 Hz',
    ]);
    expect((await run()).notes.join()).not.toContain('another take');
  });

  it('takes a file that cannot be read for no new take', async () => {
    const { run, put, out } = project({ 'in/a.Pitch': level(200), 'in/b.Pitch': level(201) });
    await run();
    edit(out, { row: 0, column: 'f0_edits', value: 'pitch 0-0.6 100 Hz' });
    const before = readFileSync(out, 'utf8');
    put('a.Pitch', 'version https://git-lfs.github.com/spec/v1\n');
    await run();
    expect(readFileSync(out, 'utf8')).toBe(before);
  });

  it.each([
    [['r1', 'r2', 'r3', 'r4'], 'f1 f1 m1 m1'],
    [['r_1', 'r_2', 'r_3', 'r_4'], 'f1 f1 m1 m1'],
    [['a_r', 'b_r', 'c_r', 'd_r'], 'f1 f1 m1 m1'],
    [['ann_1', 'ann_2', 'bob_1', 'bob_2'], 'ann ann bob bob'],
    [['f1_1', 'm1_3', 'm1_1', 'm1_2'], 'f1 m1 m1 m1'],
  ])('gives recordings that are renamed %j the speakers %s', async (names, speakers) => {
    const before = ['f1_1', 'f1_2', 'm1_1', 'm1_2'];
    const { run, folder, out } = project(
      Object.fromEntries(before.map((name, at) => [`in/${name}.Pitch`, level(200 - 25 * at)])),
    );
    await run();
    before.forEach((name, at) =>
      renameSync(join(folder, `${name}.Pitch`), join(folder, `${names[at]}.Pitch`)),
    );
    await run();
    await run();
    expect(open(out).texts('speaker').join(' ')).toBe(speakers);
  });

  it('gives a new corpus the speakers that were typed into another, and lets them be typed back', async () => {
    const { run, folder, root, out } = project(
      Object.fromEntries(
        ['f1_1', 'f1_2', 'm1_1', 'm1_2'].map((name, at) => [`in/${name}.Pitch`, level(200 - 25 * at)]),
      ),
    );
    await run();
    edit(out, { row: 2, column: 'speaker', value: 'Bob' });
    await extract({ folder, out: join(root, 'other.csv') }, context);
    expect(open(join(root, 'other.csv')).texts('speaker')).toEqual(['f1', 'f1', 'Bob', 'm1']);
    edit(out, { row: 2, column: 'speaker', value: 'm1' });
    await run();
    expect(open(out).texts('speaker')).toEqual(['f1', 'f1', 'm1', 'm1']);
  });

  it('goes on reading its TextGrids after copies are written into their folder', async () => {
    const { folder, out, run } = project({ 'in/wav/a.Pitch': level(200), 'in/grids/a.TextGrid': aligned() });
    await run({ unit: 'word' });
    edit(out, { row: 0, column: 'label', value: 'High' });
    await exportCorpus({ corpus: { path: out }, as: 'textgrids', out: join(folder, 'grids') }, context);
    expect(await run()).toMatchObject({ rowCount: 2, skipped: [] });
  });

  it('forgets how a deleted corpus of the same name was made', async () => {
    const { folder, out, run } = project({ 'in/a.Pitch': level(200), 'in/a.TextGrid': aligned() });
    await createSyllableCorpus({ folder, out, inputs: {} }, context);
    rmSync(out);
    await run();
    expect(Object.keys(await readCorpusSettings(context.files, out)).sort()).toEqual([
      'audio',
      'extract',
      'pitchFiles',
    ]);
  });

  it('does not mix two tiers, though one may be renamed', async () => {
    const { run, put, out } = project({ 'in/a.Pitch': level(200), 'in/a.TextGrid': aligned() });
    await run({ tier: 'words' });
    for (const tier of ['tags', 'phones']) await expect(run({ tier })).rejects.toThrow(/"words".*mixed in/);
    put('a.TextGrid', aligned(0.3, 'Wörter'));
    await run({ tier: 'Wörter' });
    expect(open(out).texts('interval')).toEqual(['any', 'man']);
  });

  it('lets a corpus of syllables follow a moved boundary', async () => {
    const { folder, out, put } = project({ 'in/a.Pitch': level(200), 'in/a.TextGrid': aligned() });
    await createSyllableCorpus({ folder, out, inputs: { syllables: 'syllable' } }, context);
    edit(out, { row: 1, column: 'label', value: 'H*' });
    put('a.TextGrid', aligned(0.25));
    await createSyllableCorpus({ folder, out, inputs: {} }, context);
    expect(['start', 'dur', 'label'].map((column) => open(out).texts(column))).toEqual([
      ['0', '0.25'],
      ['[0.25]', '[0.35]'],
      ['', 'H*'],
    ]);
  });

  it('keeps what was saved while it ran', async () => {
    const { run, folder, out, put } = project({ 'in/a.Pitch': level(200), 'in/c.Pitch': level(201) });
    await run();
    put('b.Pitch', level(202));
    const progress = () =>
      edit(out, { row: 1, column: 'label', value: 'Late' }, { row: 1, column: 'f0', value: '[1, 2]' });
    await extract({ folder, out, settings: { points: 3 } }, { ...context, progress });
    expect([open(out).labels(), [...open(out).contours.written.offsets]]).toEqual([
      ['', '', 'Late'],
      [0, 3, 6, 8],
    ]);
  });

  it('adds contours to exactly the rows of a table that has none', async () => {
    const table = 'file,start,end,speaker,note\na,0,0.3,A,x\na,0,0.3,B,y\n';
    const { run, out } = project({ 'in/a.Pitch': level(200), 'in/b.Pitch': level(201), 'data.csv': table });
    await run();
    expect(readFileSync(out, 'utf8')).toMatch(
      /^file,start,end,speaker,note,.*\na,0,0.3,A,x,.*\[.*\na,0,0.3,B,y,.*\[.*\n$/,
    );
  });

  it('goes on reading the TextGrids that it read before, beside labelled copies', async () => {
    const { root, folder, out } = project({ 'in/wav/a.Pitch': level(200), 'in/grids/a.TextGrid': aligned() });
    await createSyllableCorpus({ folder, out, inputs: {} }, context);
    edit(out, { row: 0, column: 'label', value: 'H*' });
    await writeTiers({ corpus: { path: out }, out: join(folder, 'labelled') }, context);
    const words = { folder, out: join(root, 'words.csv'), settings: { unit: 'word' as const } };
    expect(await extract(words, context)).toMatchObject({ rowCount: 2, skipped: [] });

    // Copies that another program made are not marked.
    rmSync(join(folder, 'labelled/tunemap.json'));
    expect(await extract(words, context)).toMatchObject({ rowCount: 2, skipped: [] });
    const index = await RecordingIndex.ofCorpus(context.files, out);
    expect(await index.find('wav/a.Pitch', 'textGrid')).toBe(join(folder, 'grids/a.TextGrid'));
  });
});

describe('triage', () => {
  const turns = (count: number, seed = 0) =>
    recordingOf(...range(count).flatMap((turn) => [babble(1, { seed: seed + turn }), quiet(1.5)]));

  it('removes stale segments, unless anything about them was added or changed', async () => {
    const folder = folderWith({ 'a.wav': turns(8) });
    const out = join(folder, 'data.csv');
    await triageFolder({ folder, out }, context);
    const changes = { label: 'high', note: 'x', speaker: 'Ann', noisy: 'yes', f0: '[1, 2]' };
    edit(out, ...Object.entries(changes).map(([column, value], row) => ({ row, column, value })));
    await recordComparison({ corpus: { path: out }, pair: [0, 5] }, context);
    const starts = open(out).texts('start');
    writeFileSync(join(folder, 'a.wav'), recordingOf(quiet(22), babble(2)));
    await triageFolder({ folder, out }, context);
    expect(
      open(out)
        .texts('start')
        .sort((a, b) => +a - +b),
    ).toEqual([...starts.slice(0, 6), expect.stringMatching(/^2[12]/)]);
  });

  it.each([
    ['a.rttm', 'SPEAKER a 1 0 3 <NA> <NA> Ann <NA> <NA>\nSPEAKER a 1 3 3 <NA> <NA> Bob <NA> <NA>\n'],
    ['a.TextGrid', formatTextGrid(gridOf(6, { 'Ann - words': [[0, 3, 'a']], 'Bob - words': [[3, 6, 'b']] }))],
  ])('cuts segments at the turns in %s, and gives each speaker a reference', async (name, content) => {
    const folder = folderWith({ 'a.wav': recordingOf(babble(3), babble(3, { excited: true })) });
    const out = join(folder, 'data.csv');
    await triageFolder({ folder, out }, context);
    expect(open(out).rowCount).toBe(1);
    writeFileSync(join(folder, name), content);
    await triageFolder({ folder, out }, context);
    const corpus = open(out);
    expect([corpus.texts('speaker'), corpus.texts('end')[0], corpus.texts('start')[1]]).toEqual([
      ['Ann', 'Bob'],
      '3',
      '3',
    ]);
    expect(corpus.contours.referenceHz[1] / corpus.contours.referenceHz[0]).toBeCloseTo(230 / 120, 0);
  });

  it('settles references when shards are joined', async () => {
    const { root, folder, out } = projectOf(named(['f1'], 2), ['ogg']);
    const parts: string[] = [];
    for (const index of [1, 2]) {
      await triageFolder({ folder, out: join(root, `${index}.csv`), shard: { index, count: 2 } }, context);
      parts.push(readFileSync(join(root, `${index}.csv`), 'utf8'));
    }
    writeFileSync(out, parts[0] + parts[1].slice(parts[1].indexOf('\n') + 1));
    expect(new Set(open(out).texts('f0_ref')).size).toBe(2);
    await triageFolder({ folder, out }, context);
    await triageFolder({ folder, out: join(root, 'whole.csv') }, context);
    expect(readFileSync(out, 'utf8')).toBe(readFileSync(join(root, 'whole.csv'), 'utf8'));
  });
});
