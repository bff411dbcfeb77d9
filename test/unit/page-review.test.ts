import { describe, expect, it, vi } from 'vitest';
import { findChanges, rowsToRestore } from '../../src/analyses/review/changes';
import { markClashes } from '../../src/corpus/compare/markers';
import { mergeCorpora } from '../../src/corpus/compare/merge';
import { startFollowingChanges, stepThrough } from '../../src/webview/features/review/change-queue';
import * as review from '../../src/webview/features/review/state';
import { isKept } from '../../src/webview/features/review/verdicts';
import { goThroughClashes, openChoices, takeAllFrom } from '../../src/webview/state/clashes';
import { column, editCells, rowName } from '../../src/webview/state/corpus';
import { accept, back, reject } from '../../src/webview/state/labelling';
import { focus, queue } from '../../src/webview/state/targets';
import { dataPath, TestEditor } from '../support/page';
import { corpusOf, textOf } from '../support/tables';

const host = vi.hoisted(() => ({ changesSince: undefined }));
vi.mock('../../src/webview/host/connection', () => ({ connect: () => host }));

const table = (rows: string): string => `file,label,f0_ref,f0,f0_edits\n${rows.replaceAll(' ', '\n')}\n`;
const labelled = (labels: string): string =>
  table([...labels].map((label, row) => `r${row},${label.trim()},200,[1],`).join(' '));
const marked = (...versions: [string, string, string]): string =>
  textOf(markClashes(mergeCorpora(corpusOf(versions[0]), corpusOf(versions[1]), corpusOf(versions[2])), ''));
const arrives = (editor: TestEditor, text: string) => editor.pull({ data: () => text });

async function saved(editor: TestEditor): Promise<string> {
  await editor.pull({});
  expect(await editor.save()).toBe(true);
  return editor.text(dataPath);
}

describe('clashes', () => {
  const conflict = marked(labelled('   '), labelled('FFF'), labelled('RRR'));

  it('keep the user’s own label on Enter where git calls that theirs', async () => {
    const editor = await TestEditor.open(labelled('   '));
    editor.sides = { ours: 'main', theirs: 'my branch', own: 'theirs' };
    await arrives(editor, conflict);
    goThroughClashes();
    expect([queue.value.accept.title, queue.value.reject.title]).toEqual(['Keep my branch', 'Take main']);
    accept();
    editor.deliver();
    takeAllFrom('theirs');
    expect(await saved(editor)).toBe(labelled('RFF'));
  });

  it.each([false, true])(
    'lose their choices, and no other edit, with the merge (restart: %s)',
    async (restarts) => {
      const editor = await TestEditor.open(conflict);
      goThroughClashes();
      accept();
      reject();
      editCells('Note', [{ row: 2, column: 'note', value: 'odd' }]);
      await arrives(editor, `${conflict}\n`);
      expect(openChoices.value).toHaveLength(1);

      if (restarts) {
        await (editor as any).backup.update();
        editor.disk.set(dataPath, Buffer.from(labelled('FFF')));
        await editor.restart();
      } else await arrives(editor, labelled('FFF'));
      expect([editor.cells(), editor.cells('note')]).toEqual([[...'FFF'], ['', '', 'odd']]);
      [1, 2, 3].forEach(() => editor.undo());
      expect(openChoices.value).toEqual([]);
      await arrives(editor, conflict);
      expect(openChoices.value).toHaveLength(3);
    },
  );

  it('take a contour whole', async () => {
    const [base, ours, theirs] = ['200,[1],', '200,[2],x', '100,[3],'].map((cells) => table(`a,,${cells}`));
    const editor = await TestEditor.open(marked(base, ours, theirs));
    goThroughClashes();
    expect(queue.value.rows).toEqual([0]);
    reject();
    expect(await saved(editor)).toBe(theirs);
  });

  it('can remove a row that one side removed, and go on', async () => {
    const theirs = labelled(' R').replace(/r0.*\n/, '');
    const editor = await TestEditor.open(marked(labelled('  '), labelled('FF'), theirs));
    goThroughClashes();
    reject();
    await editor.pull({});
    expect([column('file'), queue.value.rows]).toEqual([['r1'], [0]]);
    await arrives(editor, labelled('FF'));
    expect([column('file'), editor.session.unsavedWork().rows]).toEqual([['r0', 'r1'], []]);
  });

  it.each([
    ['ours', '200,[2],x'],
    ['theirs', '100,[1],'],
    ['undo', '100,[1],'],
  ] as const)('never mix an unsaved correction with a pulled reference pitch: %s', async (side, cells) => {
    const editor = await TestEditor.open(table('a,,200,[1],'));
    editCells('Correct', [
      { row: 0, column: 'f0', value: '[2]' },
      { row: 0, column: 'f0_edits', value: 'x' },
    ]);
    await arrives(editor, table('a,,100,[1],'));
    await arrives(editor, table('a,F,100,[1],'));
    expect(openChoices.value).toHaveLength(1);
    if (side === 'undo') editor.undo();
    else takeAllFrom(side);
    expect(await saved(editor)).toBe(table(`a,F,${cells}`));
  });
});

it('carries an unsaved label, and its undo, to a word whose boundaries moved', async () => {
  const word = (end: number) => `file,start,end,word,label\na,0,${end},no,\n`;
  const editor = await TestEditor.open(word(1));
  editCells('Label', [{ row: 0, column: 'label', value: 'H*' }]);
  await arrives(editor, word(1.2));
  expect(editor.cells()).toEqual(['H*']);
  editor.undo();
  expect(await saved(editor)).toBe(word(1.2));
});

it('carries an unsaved label, and its undo, to a column that was renamed', async () => {
  const editor = await TestEditor.open(labelled('FR '));
  editCells('Label', [{ row: 2, column: 'label', value: 'X' }]);
  await arrives(editor, labelled('FR ').replace('label', 'tune'));
  expect(await saved(editor)).toBe(labelled('FRX').replace('label', 'tune'));
  editor.undo();
  expect(editor.cells('tune')).toEqual(['F', 'R', '']);
});

describe('a review', () => {
  const inputFor = (editor: TestEditor, before: string) => ({
    corpus: { path: dataPath, draft: editor.session.copy.draft() },
    before: { path: 'HEAD', bytes: Buffer.from(before) },
  });
  const compared = () => vi.waitFor(() => expect(review.comparison.value.value).toBeDefined(), 10_000);
  let isStarted = false;

  async function reviewing(before: string, now: string): Promise<TestEditor> {
    const editor = await TestEditor.open(now);
    host.changesSince = () => findChanges(inputFor(editor, before), editor as any);
    if (!isStarted) [review.startComparing, startFollowingChanges].forEach((start) => start());
    isStarted = true;
    review.compareWith({ kind: 'import', title: 'before' });
    await compared();
    stepThrough(review.changes.value, { isOfAll: true });
    return editor;
  }

  it('restores a change on Revert, Back, Keep, and reverts a contour whole', async () => {
    const [before, now] = [
      table('a,F,200,[1], b,,200,[1], c,,200,[1],'),
      table('a,R,200,[1], b,,100,[2],x c,,100,[2],'),
    ];
    const editor = await reviewing(before, now);
    for (const key of [reject, back, accept, reject]) key();
    await compared();
    for (const key of [back, accept, reject]) key();
    expect(await saved(editor)).toBe(table('a,R,200,[1], b,,100,[2],x c,,200,[1],'));
  });

  it('keeps its place and what was kept across a pull', async () => {
    const editor = await reviewing(labelled('    '), labelled('FFF '));
    accept();
    await arrives(editor, labelled('FFFR').replace('r0', 'new,,200,[1],\nr0'));
    expect([rowName(focus.value), queue.value.rows]).toEqual(['r1', [1, 2, 3]]);
    await compared();
    expect(queue.value.rows).toEqual([1, 2, 3, 4]);
    expect(review.changes.value.map(isKept)).toEqual([true, false, false, false]);
    reject();
    expect(editor.cells()).toEqual(['', 'F', '', 'F', 'R']);
  });

  it('removes added rows and restores removed ones, as edits that outlive a crash and can be undone', async () => {
    const [before, now] = [labelled('ABCD'), table('r0,A,200,[1], "new",,200,[1], r3,D,200,[1],')];
    const editor = await TestEditor.open(now);
    editCells('Label', [{ row: 1, column: 'label', value: 'X' }]);
    editCells('Remove', [], { removeRows: [1] });
    await editor.pull({});
    expect([editor.cells(), editor.session.lostEdits]).toEqual([['A', 'D'], []]);
    editor.undo();
    await editor.pull({});
    expect(editor.cells()).toEqual(['A', 'X', 'D']);
    editor.redo();
    await editor.pull({});

    const restoreRows = await rowsToRestore(
      { ...inputFor(editor, before), keys: ['r1', 'r2'] },
      editor as any,
    );
    editor.session.edit({ title: 'Restore', cells: [], restoreRows });
    expect(await saved(editor)).toBe(before);
    editor.undo();
    editor.undo();
    await (editor as any).backup.update();
    await editor.restart();
    expect(await saved(editor)).toBe(now.replace('"new",', 'new,X'));
  });
});
