import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, vi } from 'vitest';
import { createSyllableCorpus } from '../../src/analyses/accents/jobs';
import { extract } from '../../src/analyses/extract/jobs';
import { defaultExtraction } from '../../src/corpus/settings/extraction';
import { registerFeatures } from '../../src/webview/feature';
import { refitSyllables } from '../../src/webview/features/accents/refit';
import { correct, removeCorrections } from '../../src/webview/features/pitch/correct';
import { rowPitchOf, stretchOf } from '../../src/webview/features/pitch/row-pitch';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { dataPath, TestEditor } from '../support/page';
import { corpusOf, recordsOf } from '../support/tables';
import { pitchFile } from '../support/praat';

vi.mock('../../src/webview/host/connection', () => ({}));
registerFeatures([{ followPitch: refitSyllables }]);

/** Rows 3 to 5 are the words or syllables of a recording whose track is halved from 0.4 to 0.7 s. */
const slip = { startSeconds: 0.4, endSeconds: 0.7 };
const hertz = Array.from(
  { length: 120 },
  (_, frame) => (250 - frame / 2) / (frame >= 40 && frame < 70 ? 2 : 1),
);
const track = {
  startSeconds: 0.005,
  stepSeconds: 0.01,
  f0Hz: Float32Array.from(hertz),
  voicing: new Float32Array(120).fill(1),
};

async function project(name: 'words' | 'syllables', change = (text: string) => text) {
  const root = folderWith();
  cpSync(resolve(import.meta.dirname, '../fixtures/release-1/corrections/in'), join(root, 'in'), {
    recursive: true,
  });
  writeFileSync(join(root, 'in/s_slip.Pitch'), pitchFile(hertz));
  const input = { folder: join(root, 'in'), out: join(root, 'data.csv') };
  const run = async () => {
    if (name === 'words')
      await extract({ ...input, settings: { unit: 'word', speaker: 'one' } }, jobContext());
    else await createSyllableCorpus({ ...input, inputs: { speaker: 'one' } }, jobContext());
    return readFileSync(input.out, 'utf8');
  };
  const page = await openPage(
    change(await run()),
    name === 'words' ? { ...defaultExtraction, unit: 'word' } : undefined,
  );
  return { ...page, rerun: async () => (writeFileSync(input.out, await page.saved()), run()) };
}

async function openPage(text: string, settings?: object) {
  const editor = await TestEditor.open(text);
  const readCell = async ({ row, column }) => editor.session.copy.cell(row, column);
  const at = (row: number) => {
    const stretch = stretchOf(row);
    const extent = {
      startSeconds: (stretch?.startSeconds ?? 0) - 0.2,
      endSeconds: (stretch?.endSeconds ?? 1) + 0.2,
    };
    const voice = { referenceHz: 220, floorHz: 150, ceilingHz: 400 };
    const inspection: any = {
      recording: { settings },
      track,
      surroundings: track,
      voice,
      stretch,
      extent,
      tiers: [],
    };
    return { row, inspection };
  };
  const saved = async () => (await editor.save(), editor.text(dataPath));
  const valuesOf = (row: number): number[] => JSON.parse(editor.cells('f0')[row]);
  return { editor, text, readCell, at, saved, valuesOf };
}

it.each(['words', 'syllables'] as const)(
  'a correction in the context of one of the %s changes its neighbour as the next run will, and is one step to undo',
  async (name) => {
    const { editor, text, readCell, at, saved, valuesOf, rerun } = await project(name);
    const before = valuesOf(4);
    await correct(at(3), 'double', slip, readCell);
    expect(editor.cells('f0_edits').slice(3)).toEqual([
      expect.stringMatching(/^pitch 0.4-0.7 [\d ]+ Hz$/),
      '',
      '',
    ]);
    expect(valuesOf(4)[4] - before[4]).toBeCloseTo(240, 0);
    const corrected = await saved();
    if (name === 'syllables') {
      const [old, now] = [text, corrected].map((version) => recordsOf(corpusOf(version))[4]);
      expect(Number(now.painte_c1)).toBeLessThan(Number(old.painte_c1) - 6);
    }
    expect(await rerun()).toBe(corrected);
    editor.undo();
    expect(await saved()).toBe(text);
  },
);

it('halving what another row has doubled leaves no trace, however fast the keys come', async () => {
  const { text, readCell, at, saved } = await project('words');
  await Promise.all([correct(at(3), 'double', slip, readCell), correct(at(4), 'halve', slip, readCell)]);
  expect(await saved()).toBe(text);
});

it("removing a row's corrections gives its neighbour's contour back", async () => {
  const { text, readCell, at, saved } = await project('words');
  await correct(at(3), 'double', slip, readCell);
  await removeCorrections(at(3), readCell);
  expect(await saved()).toBe(text);
});

it('a typed contour keeps its other points, and stays typed', async () => {
  const type = (text: string) =>
    text.replace(/(s_slip.Pitch,0.4,[^"]*)"[^"]*"/, '$1"[-200, -210, -220, 33.333]"');
  const { editor, readCell, at, valuesOf } = await project('words', type);
  const check = editor.cells('f0_check')[4];
  await correct(at(4), 'double', slip, readCell);
  expect(valuesOf(4)).toEqual([40, 30, 20, 33.333]);
  expect(editor.cells('f0_check')[4]).toBe(check);
});

it("another program's contour in Hz changes only in the selection", async () => {
  const { readCell, at, saved } = await openPage('file,start,end,f0\na,0,1,"[250, 120, -999, 115, 200]"\n');
  await correct(at(0), 'double', { startSeconds: 0.2, endSeconds: 0.8 }, readCell);
  expect(await saved()).toBe('file,start,end,f0\na,0,1,"[250, 240, -999, 230, 200]"\n');
});

it('a shift that version 0.1.0 stored is not made again where the track is now right', async () => {
  const { at } = await openPage(
    'file,f0_ref,f0,f0_edits\na,220,"[40, 0, -40]",double 0-0.3\n',
    defaultExtraction,
  );
  const { track: shown } = rowPitchOf(0, at(0).inspection);
  expect(shown.f0Hz[10]).toBe(245);
});
