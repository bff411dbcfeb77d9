import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createSyllableCorpus } from '../../src/analyses/accents/jobs';
import { extract } from '../../src/analyses/extract/jobs';
import { toHertz } from '../../src/corpus/contours/pitch-scale';
import { applyEdits } from '../../src/corpus/table/edits';
import { raggedRow } from '../../src/numeric/ragged';
import {
  applyCorrections,
  formatCorrections,
  parseCorrections,
  type Correction,
} from '../../src/signal/pitch/corrections';
import { restate } from '../../src/signal/pitch/restate';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { pitchFile } from '../support/praat';
import { corpusOf } from '../support/tables';

const trackOf = (hertz: number[]) => ({
  startSeconds: 0.005,
  stepSeconds: 0.01,
  f0Hz: Float32Array.from(hertz),
  voicing: Float32Array.from(hertz, (value) => Number(value > 0)),
});
const corrected = (hertz: number[], cell: string) => [
  ...applyCorrections(trackOf(hertz), parseCorrections(cell) as Correction[]).f0Hz,
];

describe('a correction', () => {
  it.each([
    ['halved', [250, 125, 127, 126, 250], [250, 250, 254, 252, 250]],
    ['right', [250, 250, 254, 252, 250], [250, 250, 254, 252, 250]],
    ['partly right', [250, 500, 254, 126, 250], [250, 250, 254, 252, 250]],
    ['off by a fifth, or lost', [250, 168, NaN, 252, 250], [250, 252, 252, 252, 250]],
  ])('gives the stated pitch where the track is %s', (_, tracked, right) => {
    expect(corrected(tracked, 'pitch 0.01-0.04 252 Hz')).toEqual(right);
  });

  it('that unvoices takes away creak too', () => {
    const track = { ...trackOf([100, NaN, NaN]), creak: Uint8Array.of(1, 1, 1) };
    expect([...applyCorrections(track, parseCorrections('unvoice 0.01-1') as Correction[]).creak]).toEqual([
      1, 0, 0,
    ]);
  });

  it('follows a rise of more than an octave', () => {
    const rise = Array.from({ length: 30 }, (_, frame) => Math.round(130 * 2 ** (frame / 18)));
    const cell = formatCorrections(
      restate(trackOf(rise.map((hertz) => hertz / 2)), parseCorrections('double 0-0.3')),
    );
    expect(cell).toMatch(/^pitch 0-0.3 130( \d+){1,4} Hz$/);
    expect(corrected(rise, cell)).toEqual(rise);
  });

  it('leaves a voiceless sound within the selection voiceless', () => {
    const tracked = [100, 100, NaN, 110, 110];
    const cell = formatCorrections(restate(trackOf(tracked), parseCorrections('double 0-1')));
    expect(cell).toBe('pitch 0-0.02 200 Hz; pitch 0.03-0.05 220 Hz');
  });

  it.each(['pitch 0-1', 'pitch 0-1 5 Hz', 'unvoice 0-1 200', 'pitch 2-1 200', 'triple 0-1'])(
    'cannot be "%s"',
    (cell) => {
      expect(() => parseCorrections(cell)).toThrow(/f0_edits cell holds/);
    },
  );
});

// Version 0.1.0 made these from a track that is halved from 0.4 to 0.7 s, and one whose end the user halved.
describe('corrections that version 0.1.0 stored', () => {
  const trueHz = (seconds: number) => 252 * 2 ** (Math.sin((2 * Math.PI * (seconds - 0.55)) / 1.2) / 4);
  const trackers = {
    'is as it was': undefined,
    'gets it right': (seconds: number, name: string) =>
      trueHz(seconds) / (name === 's_creak' && seconds > 0.95 ? 2 : 1),
    'gets half of it right': (seconds: number, name: string) =>
      trueHz(seconds) / ((name === 's_slip' ? seconds > 0.55 && seconds < 0.7 : seconds > 1.1) ? 2 : 1),
  };

  function project(name: string, tracker?: (seconds: number, name: string) => number) {
    const root = folderWith();
    cpSync(resolve(import.meta.dirname, '../fixtures/release-1/corrections'), root, { recursive: true });
    for (const other of ['whole', 'nuclei', 'words', 'syllables'])
      if (other !== name) rmSync(join(root, `${other}.csv`));
    for (const file of tracker ? ['s_slip', 's_creak'] : []) {
      const hertz = Array.from({ length: 120 }, (_, frame) => tracker?.((frame + 0.5) / 100, file) ?? 0);
      writeFileSync(join(root, 'in', `${file}.Pitch`), pitchFile(hertz));
    }
    const input = { folder: join(root, 'in'), out: join(root, `${name}.csv`) };
    const corpus = () => corpusOf(readFileSync(input.out));
    const hertzOf = (row: number) => {
      const { semitones, referenceHz } = corpus().contours;
      return Array.from(raggedRow(semitones, row), (value) => toHertz(value, referenceHz[row]));
    };
    const run = () =>
      name === 'syllables'
        ? createSyllableCorpus({ ...input, inputs: {} }, jobContext())
        : extract(input, jobContext());
    const type = (row: number, value: string) =>
      writeFileSync(input.out, applyEdits(corpus().table, { cells: [{ row, column: 'f0_edits', value }] }));
    return { corpus, hertzOf, run, type };
  }
  const furthestSemitones = (a: number[], b: number[]) =>
    Math.max(...a.map((hertz, point) => Math.abs(12 * Math.log2(hertz / b[point]))));

  describe.each(Object.entries(trackers))(
    'keep the pitch that the contour shows if the tracker %s',
    (_, tracker) => {
      it.each(['whole', 'nuclei', 'words', 'syllables'])('%s', async (name) => {
        const { corpus, hertzOf, run } = project(name, tracker);
        const rows = corpus()
          .texts('f0_edits')
          .flatMap((cell, row) => (cell ? row : []));
        const before = rows.map(hertzOf);
        expect(rows).not.toHaveLength(0);
        await run();
        rows.forEach((row, at) => {
          expect(furthestSemitones(hertzOf(row), before[at])).toBeLessThan(0.25);
          expect(corpus().texts('f0_edits')[row]).toMatch(/^pitch [\d.]+-[\d.]+ [\d ]+ Hz/);
          const [{ startSeconds, f0Hz }] = parseCorrections(corpus().texts('f0_edits')[row]) as Correction[];
          const heardHz = trueHz(startSeconds) / (corpus().file(row).includes('creak') ? 2 : 1);
          expect(furthestSemitones([f0Hz[0]], [heardHz])).toBeLessThan(1.2);
        });
        const once = corpus().table.data.text;
        await run();
        expect(corpus().table.data.text).toBe(once);
      });
    },
  );

  it("may be followed by a shift that is typed in a row's context, which the neighbour and its PaIntE follow", async () => {
    const { corpus, hertzOf, run, type } = project('syllables');
    await run();
    const fitOf = (row: number) => ['b', 'c2', 'd'].map((name) => corpus().texts(`painte_${name}`)[row]);
    const [before, fit] = [hertzOf(5), fitOf(5)];
    type(3, 'halve 0.8-1.2');
    await run();
    expect(
      furthestSemitones(
        hertzOf(5).slice(2),
        before.slice(2).map((hertz) => hertz / 2),
      ),
    ).toBeLessThan(0.25);
    expect(fitOf(5)).not.toEqual(fit);
  });

  it('are empty where R has written NA', async () => {
    const { corpus, run, type } = project('words');
    type(0, 'NA');
    expect(await run()).toMatchObject({ skipped: [] });
    expect(corpus().texts('f0_edits')[0]).toBe('NA');
  });
});
