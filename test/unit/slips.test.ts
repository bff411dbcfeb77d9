// Ordinary slips, each of which once wrote a label that nobody meant. Those that need a browser are in e2e/slips.
import { readFileSync } from 'node:fs';
import { lab } from 'd3-color';
import { describe, expect, test } from 'vitest';
import { distinctColors } from '../../src/corpus/labels/colors';
import { labelBlind } from '../../src/webview/state/blind';
import { goThroughClashes } from '../../src/webview/state/clashes';
import { colorBy, coloring, highlighted } from '../../src/webview/state/coloring';
import { clashes, editCells, hasContours } from '../../src/webview/state/corpus';
import { passes, passingRows } from '../../src/webview/state/filter';
import { clearFilters, setSearch, toggleHidden } from '../../src/webview/state/filtering';
import { displacedCommandFor, labelFor, pressLabelKey, shownShortcut } from '../../src/webview/state/keys';
import { addLabel, blankLabel, changeLabel, mergeLabel } from '../../src/webview/state/label-set';
import * as keys from '../../src/webview/state/labelling';
import { adoptListedKeys, displacedLabels, styles } from '../../src/webview/state/labels';
import { attempt, notices } from '../../src/webview/state/notices';
import {
  acceptProposals,
  proposalsAbove,
  setLearntProposals,
  suggestion,
} from '../../src/webview/state/proposals';
import { startQueue, turnToColumn } from '../../src/webview/state/queue';
import { addToSelection, goTo, select } from '../../src/webview/state/selection';
import { focus, labelColumn, queue, selection } from '../../src/webview/state/targets';
import { backupPath, dataPath, labelsPath, TestEditor } from '../support/page';

const data = `file,speaker,label,label_ana,label_ana_order,note,f0
a,s1,Fall,Fall,1,,[100]
b,s2,Fall,,2,,[100]
c,s1,Rise,Fall,,Fall,[100]
d,s2,Level,,3,,[100]
e,s1,,,,,[100]
f,s2,,,,,[100]
`;
const listed = 'label,color,key\nFall,#0072b2,1\n"Rise",#e69f00,2\nLevel,#009e73,3\n';
const original = ['Fall', 'Fall', 'Rise', 'Level', '', ''];

const open = (labels: string | undefined = listed, table = data) =>
  TestEditor.open(table, labels || undefined);
const press = (key: string, more = {}) => pressLabelKey({ key, code: '', ...more });
const styleOf = (label: string) => styles.value.find((style) => style.label === label);
const change = (label: string, fields: object) => changeLabel(label, { ...styleOf(label), ...fields });
const shownKeys = () => Object.fromEntries(styles.value.map(({ label, key }) => [label, key]));
const said = () => [...notices.value.values()].at(-1)?.message;
const propose = (label: string) =>
  setLearntProposals({
    column: 'label',
    source: '',
    proposals: [4, 5].map((row) => ({ row, label, confidence: 1 })),
  });

async function withClash() {
  const editor = await open();
  goTo(2);
  press('1');
  await editor.pull({ data: (text) => text.replace('c,s1,Rise', 'c,s1,Level') });
  return editor;
}

describe('which rows and column a key reaches', () => {
  test('with nothing selected, a click on a label shows its rows, and the next click relabels none', async () => {
    const editor = await open();
    keys.clickLabel('Fall');
    expect(highlighted.value).toEqual([0, 1]);
    keys.clickLabel('Rise');
    press('3');
    expect(editor.cells()).toEqual(original);
  });

  test('a filter takes rows out of the selection, of a class and of a queue', async () => {
    const editor = await open();
    select([0, 1, 2, 3]);
    toggleHidden('speaker', 's2');
    press('3');
    expect(editor.cells()).toEqual(['Level', 'Fall', 'Level', 'Level', '', '']);
    select([1, 4, 5]);
    press('2');
    startQueue({ title: 'Unsure', rows: [1, 0, 5] });
    press('2');
    expect(queue.value).toBeUndefined();
    expect(editor.cells()).toEqual(['Rise', 'Fall', 'Level', 'Level', 'Rise', '']);
  });

  test('a hidden row can be heard, and takes no label', async () => {
    const editor = await open();
    setSearch('s1');
    goTo(1);
    press('2');
    expect([editor.played, editor.cells(), said()]).toEqual([
      [1],
      original,
      expect.stringContaining('filter hides'),
    ]);
  });

  test('a queue ends when the user turns to another column', async () => {
    const editor = await open();
    const run = (row: number) => editCells('Change', [{ row, column: labelColumn.value, value: 'Fall' }]);
    startQueue({ title: 'Doubtful labels', rows: [2, 3], reject: { title: 'Change', run } });
    turnToColumn('voice');
    keys.reject();
    expect([editor.cells(), editor.cells('voice').join('')]).toEqual([original, '']);
  });

  test('in a review, a key labels the column of the change, and never a note', async () => {
    const editor = await open();
    startQueue({ title: 'Review', rows: [0, 2], columns: ['label_ana', 'note'] });
    expect(labelColumn.value).toBe('label_ana');
    press('2');
    press('3');
    expect([editor.cells(), editor.cells('label_ana')[0], editor.cells('note')[2]]).toEqual([
      original,
      'Rise',
      'Fall',
    ]);
  });

  test('once a selection is labelled or out of sight, the next lasso starts afresh', async () => {
    await open();
    addToSelection([0, 1], () => true);
    addToSelection([2], () => true);
    expect(selection.value).toEqual([0, 1, 2]);
    press('1');
    addToSelection([3, 4], () => true);
    expect(selection.value).toEqual([3, 4]);
    addToSelection([0, 5], () => false);
    expect(selection.value).toEqual([0, 5]);
  });

  test('Delete belongs to a stretch that is selected in the inspector', async () => {
    const editor = await open();
    let unvoiced = 0;
    goTo(0);
    keys.setUnvoiceStretch(() => unvoiced++);
    keys.clearLabel();
    expect([unvoiced, editor.cells()]).toEqual([1, original]);
  });

  test('a table with no contours plays and labels', async () => {
    const editor = await open('', 'file,start,end,label\nx,0,1,Ann\nx,1,2,\n');
    keys.skip();
    press('1');
    expect([hasContours.value, editor.played, editor.cells()]).toEqual([false, [1], ['Ann', 'Ann']]);
  });
});

describe('clashes', () => {
  test('outlast a rename and a label, and are reached under any filter', async () => {
    const editor = await withClash();
    change('Fall', { label: 'HL' });
    change('Level', { label: 'HH' });
    editor.deliver();
    expect(clashes.value).toMatchObject([{ row: 2, ours: 'HL', theirs: 'HH' }]);
    goTo(2);
    press('2');
    expect(await editor.save()).toBe(false);
    setSearch('s2');
    goThroughClashes();
    keys.reject();
    expect([await editor.save(), editor.cells()[2]]).toEqual([true, 'HH']);
  });

  test('are settled by a label key in their queue, and open again when that is undone after a pull', async () => {
    const editor = await withClash();
    goThroughClashes();
    press('2');
    await editor.pull({ data: (text) => text.replace('f,s2,', 'f,s2,Rise') });
    expect(clashes.value).toEqual([]);
    editor.undo();
    expect(clashes.value).toMatchObject([{ row: 2, ours: 'Fall', theirs: 'Level' }]);
  });
});

describe('edits of a class', () => {
  test('a rename covers other raters and hidden rows, and no note', async () => {
    const editor = await open();
    setSearch('s2');
    change('Fall', { label: 'HL' });
    expect(['label', 'label_ana', 'note'].map((name) => editor.cells(name).join())).toEqual([
      'HL,HL,Rise,Level,,',
      'HL,,HL,,,',
      ',,Fall,,,',
    ]);
  });

  test('a merge leaves another rater’s column, and the label with it, unless asked', async () => {
    const editor = await open();
    mergeLabel('Fall', 'Rise');
    expect([editor.cells('label_ana')[0], styleOf('Fall').key]).toEqual(['Fall', '1']);
    mergeLabel('Fall', 'Rise', { inOtherColumns: true });
    expect([editor.cells('label_ana')[0], styleOf('Fall')]).toEqual(['Rise', undefined]);
  });

  test('accepting all suggestions ignores the filter, and follows a rename', async () => {
    const editor = await open();
    propose('Fall');
    change('Fall', { label: 'HL' });
    setSearch('s1');
    acceptProposals(proposalsAbove(0.9));
    expect(editor.cells().slice(4)).toEqual(['HL', 'HL']);
  });
});

describe('undo', () => {
  test('leaves no trace of a rename in labels.csv', async () => {
    const editor = await open();
    change('Fall', { label: 'HL' });
    editor.undo();
    expect(said()).toBe('Undid “Rename Fall to HL”: 3 rows.');
    change('Rise', { color: '#123456' });
    await editor.save();
    expect([editor.text(labelsPath), editor.text(dataPath)]).toEqual([
      listed.replace('#e69f00', '#123456'),
      data,
    ]);
  });

  test.each([listed, 'label\nFall\nRise\nLevel\n', ''])(
    'gives back labels.csv and the keys after merges: %j',
    async (labels) => {
      const editor = await open(labels);
      const before = shownKeys();
      mergeLabel('Fall', 'Level', { inOtherColumns: true });
      mergeLabel('Rise', 'Level');
      await editor.save();
      expect(shownKeys()).toEqual({ Level: before.Level });
      editor.undo();
      editor.undo();
      await editor.save();
      expect([editor.text(labelsPath) ?? '', editor.text(dataPath), shownKeys()]).toEqual([
        labels,
        data,
        before,
      ]);
    },
  );

  test('puts a label back in its place, and keeps what a colleague has changed since', async () => {
    const editor = await open();
    mergeLabel('Rise', 'Level');
    change('Fall', { color: '#111111', description: 'Mine' });
    await editor.save();
    await editor.pull({ labels: (text) => `${text.replace('#111111', '#222222')}Dip,,4,\n` });
    editor.undo();
    editor.undo();
    await editor.save();
    expect(editor.text(labelsPath)).toBe(
      'label,color,key,description\nFall,#222222,1,\nRise,#e69f00,2,\nLevel,#009e73,3,\nDip,,4,\n',
    );
  });

  test('goes back to the row, in a queue too', async () => {
    const editor = await open();
    startQueue({ title: 'Matches', rows: [4, 5, 0] });
    press('1');
    editor.undo();
    expect([focus.value, said()]).toEqual([4, 'Undid “Label Fall”: e.']);
    press('2');
    expect(focus.value).toBe(5);
  });

  test('in the blind page takes back only what was done there, and names no file', async () => {
    const editor = await open();
    goTo(4);
    press('1');
    labelBlind('label_ana');
    press('2');
    expect(editor.cells('label_ana')[1]).toBe('Rise');
    editor.undo();
    expect(said()).toBe('Undid “Label Rise”: 1 row.');
    editor.undo();
    expect([editor.cells('label_ana')[1], editor.cells()[4]]).toEqual(['', 'Fall']);
  });
});

describe('what follows a label', () => {
  test('suggestions go back to their own label when a merge is undone', async () => {
    const editor = await open();
    propose('Level');
    mergeLabel('Level', 'Rise');
    expect(proposalsAbove(0)[0].label).toBe('Rise');
    editor.undo();
    expect(proposalsAbove(0).map(({ label }) => label)).toEqual(['Level', 'Level']);
  });

  test('a hidden label stays hidden under its new name, and its rows are not selected again', async () => {
    const editor = await open();
    toggleHidden('label', 'Level');
    select([0, 1]);
    press('3');
    change('Level', { label: 'Lv' });
    expect(passingRows.value).toEqual([2, 4, 5]);
    toggleHidden('label', 'Lv');
    press('2');
    expect([passes.value, editor.cells()[0]]).toEqual([undefined, 'Lv']);
  });

  test('undo turns back to the column that was labelled', async () => {
    const editor = await open();
    select([4, 5]);
    press('1');
    turnToColumn('speaker');
    editor.undo();
    expect([labelColumn.value, selection.value]).toEqual(['label', [4, 5]]);
  });

  test('a queue outlasts a pull that leaves its rows in place, and says so if it ends', async () => {
    const editor = await open();
    startQueue({ title: 'Unsure', rows: [1, 2] });
    await editor.pull({ data: (text) => text.replace('f,s2,', 'f,s2,Rise') });
    press('3');
    expect(focus.value).toBe(2);
    await editor.pull({ data: (text) => text.replace(/^a,.*\n/m, '') });
    expect([queue.value, said()]).toEqual([undefined, 'Unsure has ended, because the file changed on disk.']);
  });
});

describe('Save As', () => {
  test('leaves a labels.csv that is there, and gives a new folder the whole of it', async () => {
    const editor = await open();
    change('Fall', { label: 'HL' });
    const saveAs = (path: string) => editor.session.labelSet.saveBeside(editor.files, path);
    expect(await saveAs(dataPath.replace('data', 'copy'))).toMatchObject([{ label: 'HL' }]);
    expect(editor.text(labelsPath)).toBe(listed);
    expect(await saveAs(dataPath.replace('corpus', 'other'))).toEqual([]);
    expect(editor.text(labelsPath.replace('corpus', 'other'))).toBe(listed.replace('Fall', 'HL'));
  });
});

describe('keys', () => {
  test('go to the commonest labels, and stay there when others become commoner', async () => {
    const rows = [...'ABCDEFGHIJKL'].flatMap((label, index) => Array(index + 1).fill(label));
    const editor = await open('', `file,label\n${rows.map((label, row) => `${row},${label}\n`).join('')}`);
    const first = shownKeys();
    expect(Object.values(first).join()).toBe(',,,1,2,3,4,5,6,7,8,9');
    await editor.pull({ data: (text) => text.replaceAll(',L', ',A') + 'new,0\n' });
    await editor.restart();
    const { L, ...others } = first;
    expect([shownKeys(), L]).toEqual([{ ...others, 0: '' }, '9']);
  });

  test('are not taken by a label that a pull brings, until the user says so', async () => {
    const editor = await open('');
    expect(shownKeys()).toEqual({ Fall: '1', Level: '2', Rise: '3' });
    await editor.pull({ labels: () => 'label,key\nDip,1\nFall,\nLevel,\nRise,8\n' });
    expect(shownKeys()).toEqual({ Dip: '4', Fall: '1', Level: '2', Rise: '3' });
    expect(displacedLabels.value).toMatchObject([{ label: 'Dip' }, { label: 'Rise' }]);
    adoptListedKeys();
    expect(shownKeys()).toMatchObject({ Dip: '1', Level: '2', Rise: '8' });
  });

  test('are the same in a column of final labels, which shows no suggestion', async () => {
    const editor = await open('');
    turnToColumn('label_final');
    setLearntProposals({
      column: 'label_final',
      source: '',
      proposals: [{ row: 0, label: 'Fall', confidence: 1 }],
    });
    startQueue({ title: 'Adjudicate', rows: [0], hidesSuggestions: true });
    keys.accept();
    expect(editor.cells('label_final')[0]).toBe('');
    press('3');
    expect([editor.cells('label_final')[0], shownKeys()]).toEqual([
      'Rise',
      { Fall: '1', Level: '2', Rise: '3' },
    ]);
  });

  test('are swapped when the user gives one away', async () => {
    const editor = await open('label\nFall\nRise\nLevel\n');
    addLabel({ ...blankLabel(), label: 'Dip', key: '1' });
    expect(shownKeys()).toEqual({ Fall: '4', Rise: '2', Level: '3', Dip: '1' });
    editor.undo();
    expect(shownKeys()).toEqual({ Fall: '1', Rise: '2', Level: '3' });
  });

  test('are read as pandas writes them', async () => {
    await open('label,key\nFall,3.0\nRise,\nLevel,none\n');
    expect(shownKeys()).toEqual({ Fall: '3', Rise: '1', Level: '' });
  });

  test('move a command to Shift if a label has its letter', async () => {
    await open('label,key\nRise,r\n');
    const shifted = { key: 'R', code: 'KeyR', shiftKey: true };
    expect([labelFor({ key: 'r', code: 'KeyR' }), labelFor(shifted)]).toEqual(['Rise', undefined]);
    expect([displacedCommandFor(shifted), shownShortcut('R')]).toEqual(['reject', 'Shift+R']);
  });

  test('are on the top row of French and German keyboards', async () => {
    await open();
    const presses = [
      { key: 'é', code: 'Digit2' },
      { key: '2', code: 'Digit2', shiftKey: true },
      { key: '"', code: 'Digit2', shiftKey: true },
      { key: '²', code: 'Digit2', hasModifier: true },
    ];
    expect(presses.map(labelFor)).toEqual(['Rise', 'Rise', undefined, undefined]);
  });
});

describe('one gesture, one answer', () => {
  test('Enter accepts the suggestion that was shown, whatever has been learnt since', async () => {
    const editor = await open();
    propose('Fall');
    goTo(4);
    propose('Rise');
    expect(suggestion.value.label).toBe('Fall');
    keys.accept();
    expect([editor.cells()[4], focus.value, suggestion.value.label]).toEqual(['Fall', 5, 'Rise']);
  });

  test('R in a play-through drops the row and plays on to the end', async () => {
    const editor = await open();
    select([0, 1, 2, 3]);
    void keys.listenThrough();
    keys.reject();
    for (let row = 1; row < 4; row++) await (editor.endSound(), new Promise(setImmediate));
    expect([editor.played, selection.value, keys.isPlayingThrough.value]).toEqual([
      [0, 1, 2, 3],
      [1, 2, 3],
      false,
    ]);
  });
});

test('an error goes when the next attempt works', async () => {
  await open();
  attempt(() => Promise.reject(new Error('No such folder.')));
  await expect.poll(said).toBe('No such folder.');
  attempt(clearFilters);
  await expect.poll(said).toBeUndefined();
});

test('colours stay apart past ten labels, and from those of another column', async () => {
  const gap = (ones: string[], others = ones) =>
    Math.min(
      ...ones.flatMap((one, at) =>
        others.map((other, place) => {
          const [a, b] = [lab(one), lab(other)];
          return ones === others && at === place ? Infinity : Math.hypot(a.l - b.l, a.a - b.a, a.b - b.b);
        }),
      ),
    );
  expect(gap(distinctColors(20, []))).toBeGreaterThan(20);
  await open();
  colorBy('speaker');
  const colorsOf = (list) => list.map(({ color }) => color);
  expect(gap(colorsOf(coloring.value.categories), colorsOf(styles.value))).toBeGreaterThan(20);
});

test('a backup of version 1 opens whole', async () => {
  const backup = readFileSync(new URL('../fixtures/release-1/backup.json', import.meta.url));
  const [table, labels] = ['data', 'labels'].map((name) =>
    readFileSync(new URL(`../../sample/${name}.csv`, import.meta.url)),
  );
  const editor = await TestEditor.open(table, labels, { [backupPath]: backup });
  expect(editor.cells()[0]).toBe('Level');
  expect(editor.cells().filter((label) => label === 'HL')).toHaveLength(21);
  expect(styles.value[0]).toMatchObject({ label: 'HL', key: '1', color: '#0072b2' });
});
