import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportCorpus } from '../../src/analyses/export/jobs';
import { checkCorpus } from '../../src/analyses/review/jobs';
import { diffCorpora } from '../../src/corpus/compare/diff';
import { mergeCorpora } from '../../src/corpus/compare/merge';
import { assertStaysLabel, assertTakesLabels } from '../../src/corpus/labels/target';
import { loadCorpus, parseCorpus } from '../../src/corpus/table/corpus';
import { column, corpus as shown, editCells, labelsIn } from '../../src/webview/state/corpus';
import { tunemap } from '../support/cli';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { dataPath, TestEditor } from '../support/page';
import { textOf } from '../support/tables';

const fromR = `file,speaker,word,region,label,label_b,f0_ref,f0,f0_edits
NA,NA,NA,NA,NA,NA,200,"[0, NA, 20]",NA
b,ann,no,EU,Fall,NA,NA,NA,NA
`;
const pathOf = (text: string, others = {}) => join(folderWith({ 'data.csv': text, ...others }), 'data.csv');
const read = (text: string) => parseCorpus(Buffer.from(text), 'data.csv', { definitions: [] });

it('is empty in labels and numbers, and stays in names', async () => {
  const corpus = await loadCorpus(jobContext().files, { path: pathOf(fromR) });
  expect(corpus.table.columns.map((name) => corpus.texts(name)[0])).toEqual([
    'NA',
    'NA',
    'NA',
    'NA',
    '',
    '',
    '200',
    '[0, NA, 20]',
    '',
  ]);
  expect([corpus.labels('speaker'), corpus.labels('region')]).toEqual([
    ['NA', 'ann'],
    ['', 'EU'],
  ]);
  expect(await checkCorpus({ corpus: { path: corpus.path }, audio: false }, jobContext())).toMatchObject({
    labels: new Map([['Fall', 1]]),
    emptiedLabels: 3,
    problems: [{ kind: 'no-contour' }],
  });
});

it('is a label where labels.csv lists it, in further opinions too', async () => {
  const corpus = await loadCorpus(jobContext().files, {
    path: pathOf(fromR, { 'labels.csv': 'label\nNA\n' }),
  });
  expect([corpus.labels(), corpus.labels('label_b'), corpus.texts('f0_edits')]).toEqual([
    ['NA', 'Fall'],
    ['NA', 'NA'],
    ['', ''],
  ]);
  expect(() => assertStaysLabel(corpus, 'label', 'NA')).not.toThrow();
  expect(() => assertStaysLabel(read(fromR), 'label', 'NA')).toThrow(/list it in labels.csv/);
});

it('does not count as agreement', () => {
  const pairs = ['Fall,Fall', 'Rise,Rise', 'Fall,Rise', 'Rise,Fall', ...Array(6).fill('NA,NA')];
  const path = pathOf(`file,label,bob\n${pairs.map((pair, row) => `u${row},${pair}\n`).join('')}`);
  expect(tunemap(['agree', path, '--columns', 'label,bob']).stdout).toMatch(/or more: 4\n[^]*kappa: 0\.000/);
});

it('reaches the editor as empty, and is rewritten only where it is edited', async () => {
  const editor = await TestEditor.open(fromR);
  expect([column('label'), shown.value.emptiedLabels]).toEqual([['', 'Fall'], 3]);
  editCells('Label', [{ row: 0, column: 'label', value: 'Rise' }]);
  await editor.save();
  expect(editor.text(dataPath)).toBe(fromR.replace('NA,NA,200', 'Rise,NA,200'));
  editor.undo();
  await editor.save();
  expect(editor.text(dataPath)).toBe(fromR);
});

it('is exported as empty from labels, and as it is from names', async () => {
  const path = pathOf(fromR);
  await exportCorpus({ corpus: { path }, as: 'long', out: `${path}.long.csv` } as any, jobContext());
  const [first]: object[] = parse(readFileSync(`${path}.long.csv`), { columns: true });
  expect(first).toMatchObject({
    file: 'NA',
    speaker: 'NA',
    word: 'NA',
    region: 'NA',
    label: '',
    label_b: '',
  });
});

describe('a round trip through R', () => {
  const base = 'file,label,tune,f0_edits\na,,,\nb,,,\nc,Fall,H,\n';
  const throughR = 'file,label,tune,f0_edits\na,NA,NA,NA\nb,NA,NA,NA\nc,Rise,H,NA\n';

  it('is no change', () => {
    expect(diffCorpora(read(base), read(throughR)).changes).toMatchObject([{ row: 2, new: 'Rise' }]);
  });

  it("clashes with nobody's labels", () => {
    const { bytes, clashes } = mergeCorpora(read(base), read(base.replace('a,,', 'a,Low,L')), read(throughR));
    expect(clashes).toEqual([]);
    expect(textOf(bytes)).toBe('file,label,tune,f0_edits\na,Low,L,\nb,,NA,\nc,Rise,H,\n');
  });

  it('is told from a label NA that only the other side has listed so far', () => {
    const theirs = base.replace('a,,', 'a,NA,');
    expect(textOf(mergeCorpora(read(base), read(base), read(theirs)).bytes)).toBe(theirs);
  });
});

it.each(['f0', 'F0_ref', 'f0_edits', 'f0_check', 'f0_creak', 'intensity', 'file'])(
  '%s takes no label',
  (column) => {
    expect(() => assertTakesLabels(read(fromR), column)).toThrow(/cannot take a label/);
  },
);

it("is no label in the page in a column of the user's own", async () => {
  await TestEditor.open(fromR);
  expect([labelsIn('region'), column('region'), labelsIn('speaker')]).toEqual([
    ['', 'EU'],
    ['NA', 'EU'],
    ['NA', 'ann'],
  ]);
});
