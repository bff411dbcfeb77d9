import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { parseTextGrid } from '../../src/formats/praat/read-textgrid';
import { formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { accentedFiles } from '../support/accents';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { gridOf } from '../support/praat';

const tiers = [
  '--syllables',
  'syllable',
  '--accents',
  'tones',
  '--boundaries',
  'tones',
  '--speaker',
  '^(.)_',
];
const labelled = accentedFiles(['a', 'b', 'c']);
const unlabelled = accentedFiles(['z'], { isLabelled: false, seed: 2 });
const twoAnnotators = formatTextGrid(gridOf(1, { anna: [[0, 1, 'H*']], bob: [[0, 1, 'L*']] }));
const gridAt = (path: string) => parseTextGrid(readFileSync(path), path);

describe('tunemap accents', () => {
  const folder = folderWith({ ...labelled.files, ...unlabelled.files });
  const model = join(folderWith(), 'model.json');
  beforeAll(() => {
    expect(tunemap(['accents', 'train', folder, ...tiers, '--out', model]).stdout).toContain('216 syllables');
  });

  it('labels a new speaker, past a broken file, and adds tiers to copies', () => {
    const [other, copies] = [folderWith({ ...unlabelled.files, 'z_bad.TextGrid': 'x' }), folderWith()];
    const command = ['accents', 'predict', other, '--model', model, '--textgrids', copies];
    const { stdout, stderr } = tunemap(command);
    expect(stderr).toContain('Skipped z_bad');
    expect(stdout).toMatch(/^file,start,end,accent,boundary\n/);
    const rows = parse<Record<string, string>>(stdout, { columns: true });
    for (const [name, tones] of unlabelled.truth) {
      expect(rows.filter(({ file }) => file === `${name}.Pitch`)).toMatchObject(tones);
    }
    const [first, ...added] = gridAt(join(copies, 'z_0.TextGrid')).tiers;
    expect([first]).toEqual(gridAt(join(other, 'z_0.TextGrid')).tiers);
    expect(added[1]).toMatchObject({ points: [{ label: unlabelled.truth.get('z_0')[5].boundary }] });
    expect(tunemap(command).status).toBe(0);
    appendFileSync(join(copies, 'z_3.TextGrid'), '\n');
    expect(tunemap(command)).toMatchObject({ status: 2, stderr: expect.stringContaining('changed since') });
  });

  it('scores high on speakers left out, and low when the pitch is another file’s', () => {
    const stressed = (path: string) =>
      JSON.parse(tunemap(['accents', 'evaluate', path, ...tiers, '--json']).stdout).kinds[0].stressed;
    expect(stressed(folder)).toMatchObject({ count: 72, accuracy: 1 });
    const pitches = Object.entries(accentedFiles(['a', 'b', 'c'], { seed: 3 }).files).filter(([name]) =>
      name.endsWith('Pitch'),
    );
    expect(stressed(folderWith({ ...labelled.files, ...Object.fromEntries(pitches) })).accuracy).toBeLessThan(
      0.65,
    );
  });

  it('finds the labelled tiers itself, and says which', () => {
    const found = join(folderWith(), 'model.json');
    const { stderr } = tunemap([
      'accents',
      'train',
      folder,
      ...tiers.slice(0, 2),
      ...tiers.slice(6),
      '--out',
      found,
    ]);
    expect(stderr).toContain('--accents tones --boundaries tones');
    expect(readFileSync(found, 'utf8')).toBe(readFileSync(model, 'utf8'));
  });

  it('says which command a model is for', () => {
    expect(tunemap(['predict', folder, '--model', model]).stderr).toContain(
      'is a model from "tunemap accents train"',
    );
  });

  it('makes a corpus whose corrections reach the tiers, and keeps them when run again', () => {
    const [data, copies] = [join(folderWith(), 'syllables.csv'), folderWith()];
    const command = ['accents', 'corpus', folder, ...tiers, '--out', data];
    expect(tunemap(command).stdout).toContain('288 syllables');
    writeFileSync(data, readFileSync(data, 'utf8').replace(/^(z_0.Pitch,0.2,.*primary),,/m, '$1,"L+""H*",'));
    expect(tunemap(command).stdout).toContain('0 rows added, 0 contours updated');
    expect(tunemap(['accents', 'tiers', data, '--out', copies]).stdout).toContain('37 TextGrids');
    expect(gridAt(join(copies, 'z_0.TextGrid')).tiers[1]).toMatchObject({
      name: 'accents',
      intervals: [{ label: '' }, { startSeconds: 0.2, endSeconds: 0.4, label: 'L+"H*' }, { label: '' }],
    });
  });

  it.each([
    [['evaluate', folder, '--accents', 'tonez'], 'has a tier "tonez"'],
    [['evaluate', folder, '--accents', 'tones', '--syllables', 'syl'], 'tiers are: "syllable", "tones"'],
    [['evaluate', folderWith(unlabelled.files)], '--accents or --boundaries'],
    [['evaluate', folderWith({ 'a.TextGrid': twoAnnotators, 'a.Pitch': '' })], 'on "anna" or "bob"'],
    [
      ['predict', folder, '--model', join(folderWith({ 'a.json': '{"name":1}' }), 'a.json')],
      'needs one from "tunemap accents train"',
    ],
    [['predict', folder, '--model', join(folder, 'a_0.Pitch')], 'not a Tunemap model'],
  ])('says what is wrong with its input (%#)', (args, message) => {
    expect(tunemap(['accents', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
