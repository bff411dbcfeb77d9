import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffCorpora } from '../../src/corpus/compare/diff';
import { markClashes, resolveConflictMarkers } from '../../src/corpus/compare/markers';
import { mergeCorpora } from '../../src/corpus/compare/merge';
import { fuzzRuns } from '../support/fuzz';
import { corpusOf, recordsOf, textOf } from '../support/tables';

const diff = (before: string, after: string) => diffCorpora(corpusOf(before), corpusOf(after));
function merge(base: string, ours: string, theirs: string) {
  const { bytes, clashes } = mergeCorpora(corpusOf(base), corpusOf(ours), corpusOf(theirs));
  return { text: textOf(bytes), clashes };
}

describe('a diff', () => {
  const text = 'file,label,f0,score\na,Fall,"[1.0, 2.5]",0.5\nb,No label,"[3, 4]",1.10\n';

  it('sees no change in order, line ends, separators, an index or the spelling of a list', () => {
    const resaved = '\uFEFF;File;f0s;Label;score\r\n0;b;[3. 4.];;1,10\r\n1;a;c(1, 2.5);"Fall";0,5\r\n';
    expect(Object.values(diff(text, resaved)).flat()).toEqual([]);
  });

  it('tells labels, contours, rows and columns apart', () => {
    expect(diff(text, 'file,label,f0,notes\nc,,[1],\na,RFR,"[1, 2.6]",odd\n')).toEqual({
      changes: [
        { row: 1, oldRow: 0, column: 'label', old: 'Fall', new: 'RFR', kind: 'text' },
        { row: 1, oldRow: 0, column: 'f0', old: '[1.0, 2.5]', new: '[1, 2.6]', kind: 'list' },
        { row: 1, oldRow: 0, column: 'notes', old: '', new: 'odd', kind: 'text' },
      ],
      addedRows: [0],
      removedRows: [1],
      addedColumns: ['notes'],
      removedColumns: ['score'],
      renamedColumns: [],
    });
  });

  it('follows duplicates that change places', () => {
    const { changes } = diff('file,label,take\na,,1\na,,2\n', 'file,label,take\na,Rise,2\na,,1\n');
    expect(changes).toMatchObject([{ row: 0, oldRow: 1, new: 'Rise' }]);
  });
});

describe('a merge', () => {
  const base = 'file,label,notes\na,,x\nb,,y\n';

  it('keeps our bytes where they changed nothing', () => {
    const ours = '\uFEFFTitle\r\nfile;label;notes\r\n"b";;y\n\r\na;Fall;"x"';
    expect(merge(base, ours, base.replace('b,,', 'b,Rise,'))).toEqual({
      text: ours.replace('"b";', '"b";Rise'),
      clashes: [],
    });
  });

  it('takes their new rows in place, and the columns that they add and remove', () => {
    expect(merge(base, base.replace('a,,', 'a,Fall,'), 'file,label,more\na,,1\nnew,Rise,\nb,,\n').text).toBe(
      'file,label,more\na,Fall,1\nnew,Rise,\nb,,\n',
    );
  });

  it('keeps a row that one side removed and the other labelled, as a clash', () => {
    expect(merge(base, 'file,label,notes\nb,,y\n', base.replace('a,,', 'a,Rise,'))).toEqual({
      text: base.replace('a,,', 'a,Rise,'),
      clashes: [{ key: 'a', column: 'label', base: '', ours: '', theirs: 'Rise', removedBy: 'ours' }],
    });
  });

  it('keeps a column that they removed and we edited, as a clash', () => {
    const ours = base.replace(',x', ',z');
    expect(merge(base, ours, 'file,label\na,\nb,\n')).toMatchObject({
      text: ours,
      clashes: [{ key: 'a', ours: 'z' }],
    });
  });

  it('keeps times readable that they wrote with decimal commas', () => {
    const words = 'file,start,end\na,0,1.2\n';
    expect(merge(words, words, 'file;start;end\na;0;1,234\nb;1,234;2\n').text).toBe(
      'file,start,end\na,0,1.234\nb,1.234,2\n',
    );
  });

  it('merges the cells of a column with no name', () => {
    expect(merge('file,\na,\nb,\n', 'file,\na,1\nb,\n', 'file,\na,\nb,2\n').text).toBe('file,\na,1\nb,2\n');
  });

  it('takes their mending of a row with too many cells', () => {
    const broken = 'file,label,notes\na,,x, y\nb,,\n';
    const mended = broken.replace('x, y', '"x, y"');
    expect(merge(broken, broken.replace('b,,', 'b,Fall,'), mended).text).toBe(
      mended.replace('b,,', 'b,Fall,'),
    );
    expect(() => merge(mended, mended, broken)).toThrow(/line 2 has more cells/);
  });

  it('labels the right one of two rows when they add a duplicate', () => {
    expect(
      merge('file,label,f0\na,,[1]\n', 'file,label,f0\na,Fall,[1]\n', 'file,label,f0\na,,[2]\na,,[1]\n'),
    ).toEqual({
      text: 'file,label,f0\na,,[2]\na,Fall,[1]\n',
      clashes: [],
    });
  });
});

describe('a contour', () => {
  const header = 'file,start,end,word,label,f0_ref,f0,dur,f0_edits,f0_check\n';
  const base = `${header}a,0,1,no,,200,[1 2],[1],,7\n`;
  const columnsOf = ({ clashes }: ReturnType<typeof merge>) =>
    clashes.map(({ column, group }) => `${group} ${column}`);

  it('comes whole from the side that changed it', () => {
    const theirs = `${header}a,0,0.9,no,,210,[3 4],[0.9],,8\n`;
    const ours = base.replace('no,', 'no,H*').replace(',7', ',9');
    expect(merge(base, ours, theirs)).toEqual({ text: theirs.replace('no,', 'no,H*'), clashes: [] });
  });

  it('takes its creak along, and does not clash over creak alone', () => {
    const table = (cells: string) => `file,f0,f0_creak\na,${cells}\n`;
    const both = merge(table('[1 2],none'), table('[1 3],none'), table('[1 4],final'));
    expect(both.text).toBe(table('[1 3],none'));
    expect(columnsOf(both)).toEqual(['contour f0', 'contour f0_creak']);
    expect(merge(table('[1 2],'), table('[1 3],'), table('[1 2],final'))).toEqual({
      text: table('[1 3],'),
      clashes: [],
    });
  });

  it('is the same with its intensity spelt in another way', () => {
    const table = (intensity: string) => `file,f0,intensity\na,[1 2],${intensity}\n`;
    expect(diff(table('"[-3, 0]"'), table('[-3. 0.]')).changes).toEqual([]);
    expect(diff(table('[-3 0]'), table('[-4 0]')).changes).toMatchObject([{ kind: 'list' }]);
  });

  it('clashes as one, with the boundaries that it was sampled in', () => {
    const ours = `${header}a,0,1,no,,200,[1 9],[1],x,8\n`;
    const merged = merge(base, ours, `${header}a,0,0.9,no,,200,[1 2],[0.9],,7\n`);
    expect(merged.text).toBe(ours);
    expect(columnsOf(merged)).toEqual(
      ['end', 'f0', 'dur', 'f0_edits', 'f0_check'].map((id) => `contour ${id}`),
    );
  });

  it('clashes where one side moved the start and the other the end, or both added the word', () => {
    const [ours, theirs] = [base.replace('0,1,', '0.1,1,'), base.replace('0,1,', '0,0.9,')];
    for (const ancestor of [base, header])
      expect(columnsOf(merge(ancestor, ours, theirs))).toEqual(['boundaries start', 'boundaries end']);
  });

  const [old, anew] = ['[1 2]', '[1 2 3]'].map((f0) => `file,f0,dur\na,${f0},[1]\n`);
  const added = `${old}b,[3 4],[1]\nc,[5 6],[1]\n`;

  it.each([
    ['we', old, anew, added],
    ['they', old, added, anew],
    ['both, from nothing,', 'file,f0,dur\n', anew, added.replace(/a,.*\n/, '')],
  ])('clashes if it is new and %s sampled in another way, also from markers', async (_, ...versions) => {
    const merged = mergeCorpora(...(versions.map((text) => corpusOf(text)) as [any, any, any]));
    expect(merged.clashes.map(({ key, group }) => key + group)).toEqual(
      ['b', 'b', 'c', 'c'].map((key) => `${key}sampling`),
    );
    expect(await resolveConflictMarkers(markClashes(merged, 'data.csv'), 'data.csv')).toEqual(merged);
  });

  it('does not clash for being new, or for having more nuclei', () => {
    expect(merge(old, old.replace('[1 2]', '[2 2]'), added).clashes).toEqual([]);
    expect(merge(old, anew, `${anew}b,[1 2 3 4 5 6],[1 1]\n`).clashes).toEqual([]);
  });
});

describe('a renamed column', () => {
  const table = (name: string, last = '') => `file,${name},notes\na,F,\nb,R,\nc,${last},\n`;

  it('takes the other side’s edits, in both directions', () => {
    expect(merge(table('label'), table('tune'), table('label', 'X')).text).toBe(table('tune', 'X'));
    expect(merge(table('label'), table('label', 'X'), table('tune')).text).toBe(table('tune', 'X'));
    expect(diff(table('label'), table('tune', 'X'))).toMatchObject({
      changes: [{ row: 2, column: 'tune' }],
      renamedColumns: [{ old: 'label', new: 'tune' }],
    });
  });

  it('clashes under its new name', () => {
    expect(merge(table('label'), table('label', 'X'), table('tune', 'Y'))).toMatchObject({
      text: table('tune', 'X'),
      clashes: [{ column: 'tune', ours: 'X', theirs: 'Y' }],
    });
  });

  it('keeps our name, and says so, if both renamed it', () => {
    const { bytes, notes } = mergeCorpora(
      corpusOf(table('label')),
      corpusOf(table('tune')),
      corpusOf(table('tone', 'X')),
    );
    expect([textOf(bytes), notes]).toEqual([table('tune', 'X'), [expect.stringContaining('"tone"')]]);
  });

  it('is not another column in the place of one that was removed', () => {
    const { text, clashes } = merge(
      'file,notes\na,\nb,\n',
      'file,notes\na,\nb,odd\n',
      'file,age\na,30\nb,\n',
    );
    expect([text, clashes.length]).toEqual(['file,notes,age\na,,30\nb,odd,\n', 1]);
  });
});

describe('a file with conflict markers', () => {
  const plain =
    'file,label\n<<<<<<< HEAD\na,Fall\nb,Rise\nc,\n=======\na,\nb,RFR\nc,Rise\n>>>>>>> other\nd,\n';

  it('merges plain markers as far as they tell', async () => {
    const merged = await resolveConflictMarkers(Buffer.from(plain), 'data.csv');
    expect(textOf(merged.bytes)).toBe('file,label\na,Fall\nb,Rise\nc,Rise\nd,\n');
    expect(merged.clashes).toEqual([{ key: 'b', column: 'label', base: '', ours: 'Rise', theirs: 'RFR' }]);
  });

  it('merges them fully with the ancestor', async () => {
    const base = Buffer.from('file,label\na,Fall\nb,Rise\nc,Rise\nd,\n');
    const merged = await resolveConflictMarkers(Buffer.from(plain), 'data.csv', async () => base);
    expect(textOf(merged.bytes)).toBe('file,label\na,\nb,RFR\nc,\nd,\n');
  });

  it('refuses markers that were half removed', async () => {
    const half = Buffer.from(plain.replace('=======\n', ''));
    await expect(resolveConflictMarkers(half, 'data.csv')).rejects.toThrow(/line 9: .*out of place/);
  });
});

it('loses no edit from either side of any merge, with or without a pass through markers', async () => {
  const columns = ['label', 'notes', 'extra'];
  const cells = fc.tuple(...columns.map(() => fc.constantFrom('', 'Fall', 'Rise', 'a, "b"', 'x;\ny')));
  const change = fc.record({
    present: fc.constantFrom(true, true, true, false),
    cells,
    edited: fc.subarray([0, 1, 2]),
    place: fc.nat(9),
  });
  const form = fc.record({
    separator: fc.constantFrom(',', ';'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    hasExtra: fc.boolean(),
  });
  const rows = fc.array(fc.record({ base: fc.option(cells, { freq: 5 }), ours: change, theirs: change }), {
    maxLength: 8,
  });
  const write = (records: any[], { separator = ',', lineEnd = '\n', hasExtra = false }) =>
    [['file', ...columns], ...records.map(({ file, values }) => [file, ...values])]
      .map((line) =>
        line
          .slice(0, hasExtra ? 4 : 3)
          .map((cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)),
      )
      .map((line) => line.join(separator) + lineEnd)
      .join('');

  const property = fc.asyncProperty(rows, fc.record({ ours: form, theirs: form }), async (plans, forms) => {
    const cases = plans.map((plan, index) => {
      const base = plan.base?.with(2, '');
      const [ours, theirs] = (['ours', 'theirs'] as const).map((side) => {
        const { present, cells, edited } = plan[side];
        const isEdited = (column: number) => edited.includes(column) && (column < 2 || forms[side].hasExtra);
        return present
          ? cells.map((cell, column) => (isEdited(column) ? cell : (base?.[column] ?? '')))
          : undefined;
      });
      return { file: `r${index}`, base, ours, theirs, plan };
    });
    const version = (side: 'base' | 'ours' | 'theirs') => {
      const present = cases
        .filter((row) => row[side])
        .sort((a, b) => (a.plan[side] as any).place - (b.plan[side] as any).place || 0);
      return corpusOf(
        write(
          present.map((row) => ({ file: row.file, values: row[side] })),
          forms[side] ?? {},
        ),
      );
    };
    const merged = mergeCorpora(version('base'), version('ours'), version('theirs'));
    const result = new Map(recordsOf(corpusOf(merged.bytes)).map((record) => [record.file, record]));

    const clashes = [];
    for (const { file, base, ours, theirs } of cases) {
      const lone = ours && theirs ? undefined : (ours ?? theirs);
      const survives = (ours && theirs) || (lone && lone.join() !== base?.join());
      expect(result.has(file)).toBe(Boolean(survives));
      columns.forEach((column, index) => {
        if (!survives) return;
        const [old, our, their] = [base, ours, theirs].map((values) => values?.[index] ?? '');
        expect(result.get(file)[column] ?? '').toBe(lone ? lone[index] : our === old ? their : our);
        const clash = lone ? base && lone[index] !== old : new Set([old, our, their]).size === 3;
        if (clash) clashes.push({ key: file, column, base: old, ours: our, theirs: their });
      });
    }
    const sorted = (list: any[]) =>
      list.toSorted((a, b) => (a.key + a.column).localeCompare(b.key + b.column));
    expect(sorted(merged.clashes)).toMatchObject(sorted(clashes));

    const reopened = await resolveConflictMarkers(markClashes(merged, 'data.csv'), 'data.csv');
    expect(sorted(reopened?.clashes ?? [])).toEqual(sorted(merged.clashes));
    expect(recordsOf(corpusOf(reopened?.bytes ?? merged.bytes))).toEqual([...result.values()]);
  });
  await fc.assert(property, { seed: 1, numRuns: fuzzRuns });
});
