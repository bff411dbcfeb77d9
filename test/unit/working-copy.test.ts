import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadCorpus } from '../../src/corpus/table/corpus';
import { spliceDraft } from '../../src/corpus/table/draft';
import { saveLabelChanges } from '../../src/corpus/labels/label-set';
import { labelStyles } from '../../src/corpus/labels/styles';
import { WorkingCopy } from '../../src/corpus/table/working-copy';
import { shareTable } from '../../src/formats/csv/shared';
import { createFiles } from '../../src/runtime/files';
import { folderWith } from '../support/folders';
import { corpusOf, textOf } from '../support/tables';

const copyOf = (text: string | Uint8Array) =>
  new WorkingCopy(shareTable(corpusOf(text).table, Buffer.from(text)));
const label = (row: number, value: string) => [{ row, column: 'label', value }];

test('undoing any series of edits and saves restores the bytes', async () => {
  const cell = fc.constantFrom('', 'Fall', '"Fall"', '"a,b"', '"say ""H*"""', ' é ', '"two\nlines"');
  const line = fc.tuple(fc.array(cell, { maxLength: 2 }), fc.constantFrom('\n', '\r\n', '\r', '\n\n'));
  const edit = fc.record({
    row: fc.nat(),
    column: fc.constantFrom('label', 'LABEL', 'info', 'new', 'New'),
    value: fc.oneof(fc.constantFrom('', 'Fall', 'a,b'), fc.string({ unit: 'grapheme' })),
    saves: fc.boolean(),
  });
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 1 }),
    fc.array(edit),
    async (lines, edits) => {
      const body = lines.map(([cells, end], row) => [`u${row % 5}`, ...cells].join(',') + end);
      const original = Buffer.from(`\uFEFFfile,label,info\r\n${body.join('')}`);
      const copy = copyOf(original);
      const steps = [];
      for (const { row, column, value, saves } of edits) {
        steps.push(copy.step([{ row: row % lines.length, column, value }]));
        expect(copy.cell(row % lines.length, column)).toBe(value);
        if (saves) await copy.save(async () => undefined);
      }
      for (const step of steps.reverse()) copy.undo(step);
      expect(Buffer.from(spliceDraft(copy.draft())).equals(original)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['utf8', 'utf16le', 'latin1'] as const)(
  'a job reads a draft in %s as it was when taken',
  async (encoding) => {
    const copy = copyOf(
      Buffer.from(`${encoding === 'latin1' ? '' : '\uFEFF'}file;label\né;Fall\nb;\n`, encoding),
    );
    const clean = copy.draft();
    copy.edit(label(1, 'Rise'));
    const edited = copy.draft();
    copy.edit(label(0, 'Later'));
    const read = async (draft) => {
      const corpus = await loadCorpus(createFiles(), { path: 'data.csv', draft: structuredClone(draft) });
      return [corpus.files, corpus.labels()];
    };
    expect(await read(clean)).toEqual([
      ['é', 'b'],
      ['Fall', ''],
    ]);
    expect(await read(edited)).toEqual([
      ['é', 'b'],
      ['Fall', 'Rise'],
    ]);
  },
);

describe('when the file changes under unsaved edits', () => {
  const edited = () => {
    const copy = copyOf('file,label\na,Fall\nb,Fall\nc,Fall\n');
    copy.edit([...label(0, 'Rise'), ...label(1, 'Rise'), ...label(2, 'Rise')]);
    return copy;
  };

  test('they follow their rows, clash where both sides differ, and wait if the row is gone', () => {
    const next = copyOf('file,label\nb,RFR\na,Fall\n');
    expect(next.carryOver(edited().unsavedChanges())).toMatchObject([{ key: 'c', to: 'Rise' }]);
    expect(next.cell(1, 'label')).toBe('Rise');
    expect(next.clashes).toEqual([{ row: 0, column: 'label', base: 'Fall', ours: 'Rise', theirs: 'RFR' }]);
  });

  test('an open clash is still open after a further change', () => {
    const [next, last] = [copyOf('file,label\nb,RFR\n'), copyOf('file,label\nz,\nb,RFR\n')];
    next.carryOver(edited().unsavedChanges());
    last.carryOver(next.unsavedChanges());
    expect(last.clashes).toMatchObject([{ row: 1, ours: 'Rise', theirs: 'RFR' }]);
  });

  test('edits that were saved are not forced on the new file', async () => {
    const copy = edited();
    await copy.save(async () => undefined);
    expect(copy.unsavedChanges()).toEqual([]);
  });

  test('a failed save leaves them unsaved', async () => {
    const copy = edited();
    await expect(copy.save(() => Promise.reject(new Error('full')))).rejects.toThrow();
    expect(copy.unsavedChanges()).toHaveLength(3);
  });

  test('a label never moves to a row that shares its name', () => {
    const copy = copyOf('file,label,f0\na,,[1]\na,,[2]\n');
    copy.edit(label(1, 'Rise'));
    const next = copyOf('file,label,f0\na,,[2]\na,,[1]\n');
    next.carryOver(copy.unsavedChanges());
    expect(textOf(spliceDraft(next.draft()))).toBe('file,label,f0\na,Rise,[2]\na,,[1]\n');
  });

  test('undoing an edit that clashes gives the other side’s value', () => {
    const step = copyOf('file,label\na,Fall\n').step(label(0, 'Rise'));
    const next = copyOf('file,label\na,RFR\n');
    next.carryOver(step.changes);
    next.undo(step);
    expect([next.cell(0, 'label'), next.clashes]).toEqual(['RFR', []]);
  });

  test('undo leaves a cell that someone else has changed since', () => {
    const step = copyOf('file,label\na,Fall\n').step(label(0, 'Rise'));
    expect(copyOf('file,label\na,RFR\n').undo(step)).toEqual([]);
  });
});

describe('the label set', () => {
  const definition = (name: string, more = {}) => ({
    label: name,
    color: '',
    key: '',
    description: '',
    column: 'label',
    ...more,
  });

  test('is saved as a small change to the file as it now is', async () => {
    const folder = folderWith({
      'labels.csv': 'Label;Colour;mine\r\nFall;red;x\r\nNo label;grey;\r\nRise;blue;y\r\n',
    });
    await saveLabelChanges(createFiles(), join(folder, 'data.csv'), [
      { from: definition('Fall', { color: '#00ff00' }), to: definition('H*L', { color: '#00ff00' }) },
      { from: definition('Rise') },
      { to: definition('=', { color: '#123456' }) },
    ]);
    expect(readFileSync(join(folder, 'labels.csv'), 'utf8')).toBe(
      'Label;Colour;mine\r\nH*L;red;x\r\nNo label;grey;\r\n=;#123456;\r\n',
    );
  });

  test('keeps the file’s order, colours and keys, and fills in the rest without repeats', () => {
    const styles = labelStyles(
      [definition('Rise', { color: '#0072b2', key: '2' }), definition('Fall')],
      'label',
      new Map([
        ['NA', 1],
        ['Fall', 1],
      ]),
    );
    expect(styles.map(({ label, key }) => `${label} ${key}`)).toEqual(['Rise 2', 'Fall 1', 'NA 3']);
    expect(new Set(styles.map(({ color }) => color)).size).toBe(3);
  });
});
