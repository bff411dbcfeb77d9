// Random work in the editor, and the six rules that must hold after each step of it.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { vi } from 'vitest';
import { spliceDraft } from '../../src/corpus/table/draft';
import { isBlind, blindRow, labelBlind } from '../../src/webview/state/blind';
import { goThroughClashes } from '../../src/webview/state/clashes';
import { clashes, column, editCells } from '../../src/webview/state/corpus';
import { clearFilters, setSearch, toggleHidden } from '../../src/webview/state/filtering';
import { pressLabelKey } from '../../src/webview/state/keys';
import * as labelSet from '../../src/webview/state/label-set';
import * as keys from '../../src/webview/state/labelling';
import { styles } from '../../src/webview/state/labels';
import { notices } from '../../src/webview/state/notices';
import { closeDialog, showDialog } from '../../src/webview/state/panels';
import * as proposals from '../../src/webview/state/proposals';
import { startQueue, turnToColumn } from '../../src/webview/state/queue';
import { addToSelection, goTo, select } from '../../src/webview/state/selection';
import { focus, labelColumn, queue, selection } from '../../src/webview/state/targets';
import { backupPath, TestEditor } from './page';

const columns = ['label', 'label_ana', 'voice'];
const tunes = ['Fall', 'Rise', 'Level', 'Dip'];
const rowCount = 10;
const data = [
  'file,speaker,label,label_ana,label_ana_order,voice,f0',
  ...Array.from({ length: rowCount }, (_, row) =>
    [
      `u${row}`,
      `s${row % 3}`,
      [...tunes, '', ''][row % 6],
      row < 3 ? tunes[row % 2] : '',
      row < 6 ? row + 1 : '',
      ['modal', 'creaky', ''][row % 3],
      `"[${100 + row}, 120]"`,
    ].join(','),
  ),
  '',
].join('\n');
const labelFiles = [
  undefined,
  'label,color,key\nFall,#0072b2,1\nRise,#e69f00,2\nLevel,#009e73,3\nDip,#cc79a7,4\n',
  'Label;mine\r\n"Fall";x\r\nNo label;\r\nRise;y\r\nLevel;z',
];

/** What the user knows without asking the store: the filters that they set, and what was on the screen. */
class Run {
  hidden = new Map<string, Set<string>>();
  search = '';
  /** The states before and after each step of the host's history. */
  steps = new Map<object, { before; after; kind: string; pulls: number }>();
  pulls = 0;
  newNames = 0;
  /** The first suggestion seen since the row began to play. */
  firstShown: { key: string; label: string };
  unsavedAt: { time: number; work: string }[] = [];

  constructor(readonly editor: TestEditor) {}

  passes(row: number): boolean {
    const { copy } = this.editor.session;
    const isHidden = [...this.hidden].some(([name, values]) => values.has(copy.cell(row, name)));
    return !isHidden && (this.search === '' || copy.cell(row, 'speaker') === this.search);
  }

  hide(name: string, value: string) {
    const values = this.hidden.get(name) ?? new Set();
    if (!values.delete(value)) values.add(value);
    else for (const other of values) if (!this.editor.cells(name).includes(other)) values.delete(other);
    this.hidden.set(name, values);
    toggleHidden(name, value);
  }

  forgetFilters() {
    [this.hidden, this.search] = [new Map(), ''];
  }

  snapshot() {
    const { copy, labelSet: draft } = this.editor.session;
    const { files } = copy.corpus;
    const shown = isBlind.value
      ? [blindRow.value]
      : selection.value.length > 0
        ? selection.value
        : [focus.value];
    return {
      cells: new Map(
        columns.flatMap((name) => files.map((file, row) => [`${file} ${name}`, copy.cell(row, name)])),
      ),
      draft: copy.draft(),
      definitions: draft.definitions,
      labelFile: (draft as any).content && Buffer.from((draft as any).content).toString(),
      clashes: copy.clashes.map(({ row, column, theirs }) => `${files[row]} ${column}|${theirs}`).sort(),
      column: labelColumn.value,
      keys: new Map(styles.value.map(({ label, key }) => [label, key])),
      isInClashes: queue.value?.isOfClashes,
      reachable: shown
        .filter((row) => row !== undefined)
        .filter((row) => {
          const isClash = queue.value?.isOfClashes && queue.value.rows.includes(row) && shown.length === 1;
          return isBlind.value || isClash || this.passes(row);
        })
        .map((row) => `${files[row]} ${labelColumn.value}`),
    };
  }
}

const pick = (list, n) => list[n % list.length];
const someLabel = (n) => pick(styles.value, n);
const someRows = (bits) => [...Array(rowCount).keys()].filter((row) => (bits >> row) & 1);
const rule = (number: number, holds: unknown, what: string) => assert.ok(holds, `Rule ${number}: ${what}`);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const withLabel = (act) => (run, a, b) =>
  styles.value.length > 0 ? act(run, someLabel(a), b, a) : undefined;

/** Each takes two random numbers, and may say what it was meant to do. */
const gestures: Record<string, (run: Run, a: number, b: number) => any> = {
  labelKey: (_, a) => pressLabelKey({ key: '&', code: `Digit${1 + (a % 5)}` }),
  clickLabel: withLabel((_, { label }) => keys.clickLabel(label)),
  clear: () => keys.clearLabel(),
  enter: (run) => {
    const expected = !queue.value?.accept && proposals.suggestion.value && run.firstShown?.label;
    keys.accept();
    return { writes: expected };
  },
  r: () => keys.reject(),
};
const moves: typeof gestures = {
  heldKey: (_, a) => pressLabelKey({ key: `${1 + (a % 5)}`, code: '', repeat: true }),
  goTo: (_, a) => goTo(a % rowCount),
  select: (_, a) => select(someRows(a)),
  lasso: (_, a, b) => addToSelection(someRows(a & b), () => true),
  next: () => keys.skip(),
  back: () => keys.back(),
  escape: () => keys.escape(),
  hideSpeaker: (run, a) => run.hide('speaker', `s${a % 3}`),
  hideLabel: (run, a) => run.hide(labelColumn.value, pick([...tunes, ''], a)),
  search: (run, a) => setSearch((run.search = pick(['', 's0', 's1'], a))),
  showAll: (run) => (run.forgetFilters(), clearFilters()),
  queue: (_, a) => startQueue({ title: 'Unsure', rows: someRows(a) }),
  doubts: withLabel((_, { label }, b) => {
    const name = labelColumn.value;
    const run = (row) => editCells('Change', [{ row, column: name, value: label }]);
    if (!queue.value) startQueue({ title: 'Doubts', rows: someRows(b), reject: { title: 'Change', run } });
  }),
  review: (_, a, b) => {
    const rows = someRows(a);
    startQueue({ title: 'Review', rows, columns: rows.map((row) => pick(columns, row + b)) });
  },
  clashes: () => {
    goThroughClashes();
    rule(1, clashes.value.length === 0 || focus.value === clashes.value[0].row, 'a clash is out of reach');
  },
  turn: (_, a) => turnToColumn(pick(columns, a)),
  relearn: withLabel((_, __, b) =>
    proposals.setLearntProposals({
      column: labelColumn.value,
      source: 'a model',
      proposals: someRows(1023).map((row) => ({
        row,
        label: someLabel(row + b).label,
        confidence: row / 10,
      })),
    }),
  ),
  suggestions: () => proposals.goThroughSuggestions(),
  blind: (_, a) => labelBlind(a % 3 === 0 ? 'label_ana' : ''),
  save: (run) => run.editor.save(),
  reloadPage: (run) => (run.forgetFilters(), run.editor.reloadPage()),
  undoInDialog: (run) => {
    showDialog({} as any);
    if (!isBlind.value) run.editor.undo();
    closeDialog();
  },
  crash: async (run) => {
    await vi.advanceTimersByTimeAsync(1000);
    run.forgetFilters();
    await run.editor.restart();
  },
};
const classEdits: typeof gestures = {
  rename: withLabel((run, style, b) => {
    const { own, others } = labelSet.usesOf(style.label);
    const unused = tunes.filter((name) => name !== style.label && !labelSet.isMerge(style.label, name));
    const to = b % 2 && unused.length > 0 ? pick(unused, b >> 1) : `New${run.newNames++}`;
    for (const name of ['label', 'label_ana', 'voice'])
      if (run.hidden.get(name)?.has(style.label) && (name === 'voice') === (own.column === 'voice'))
        run.hidden.get(name).add(to);
    labelSet.changeLabel(style.label, { ...style, label: to });
    const covers = labelColumn.value === 'voice' ? ['voice'] : ['label', 'label_ana'];
    return { from: style.label, to, covers, count: [own, ...others].flatMap(({ rows }) => rows).length };
  }),
  merge: withLabel((_, { label: from }, b) => {
    const [to, inOtherColumns] = [b % 5 === 0 ? '' : someLabel(b).label, b % 2 === 0];
    if (from === to) return;
    const { own, others } = labelSet.usesOf(from);
    const covers = inOtherColumns && own.column !== 'voice' ? ['label', 'label_ana'] : [own.column];
    labelSet.mergeLabel(from, to, { inOtherColumns });
    return {
      from,
      covers,
      count: [own, ...(inOtherColumns ? others : [])].flatMap(({ rows }) => rows).length,
    };
  }),
  add: (run) => labelSet.addLabel({ ...labelSet.blankLabel(), label: `New${run.newNames++}` }),
  recolour: withLabel((_, style, b) =>
    labelSet.changeLabel(style.label, { ...style, color: `#10${10 + (b % 90)}20` }),
  ),
  rekey: withLabel((_, style, b) =>
    labelSet.changeLabel(style.label, { ...style, key: pick(['', '1', '2', '8'], b) }),
  ),
  acceptAll: () => {
    const sure = proposals.proposalsAbove(0.3);
    proposals.acceptProposals(sure);
    return { count: sure.length };
  },
};
const relabelled = (row: number, value: string) => (text: string) =>
  text.replace(new RegExp(`^(u${row},[^,]*,)[^,]*`, 'm'), `$1${value}`);
const pulls: typeof gestures = {
  pullLabel: (run, a, b) => run.editor.pull({ data: relabelled(a % rowCount, pick([...tunes, 'Aaa'], b)) }),
  pullClash: (run, a) => {
    const changes = run.editor.session.unsavedWork().cells.filter(({ column }) => column === 'label');
    return (
      changes.length > 0 && run.editor.pull({ data: relabelled(Number(pick(changes, a).key[1]), 'Theirs') })
    );
  },
  pullOrder: (run) =>
    run.editor.pull({
      data: (text) => text.replace(/\n(.*\n)((?:.*\n)*)/, (_, first, rest) => `\n${rest}${first}`),
    }),
  pullLabelSet: (run, a) =>
    run.editor.pull({
      labels: (text = 'label,color,key\n') =>
        text.replace(
          /\r?\n/,
          (end) =>
            `${end}Pulled${run.newNames++}${/^label,color,key/.test(text) ? `,,${1 + (a % 6)}` : ''}${end}`,
        ),
    }),
};
const history: typeof gestures = { undo: (run) => run.editor.undo(), redo: (run) => run.editor.redo() };
const actions = { ...gestures, ...moves, ...classEdits, ...pulls, ...history };
/** The blind page has no other controls. */
const whileBlind = /^(labelKey|heldKey|next|back|clear|blind|save|undo|redo|crash|reloadPage|pull.*)$/;

async function takeStep(run: Run, [kind, a, b]: [string, number, number]) {
  const { editor } = run;
  if (isBlind.value && !whileBlind.test(kind)) return;
  const [before, wasBlind, hadQueue] = [run.snapshot(), isBlind.value, queue.value];
  const [lastDone, lastUndone, soundCount] = [editor.done.at(-1), editor.undone.at(-1), editor.played.length];
  const meant = (await actions[kind](run, a, b)) || {};
  editor.deliver();
  const after = run.snapshot();
  const changed = [...after.cells.keys()].filter((cell) => after.cells.get(cell) !== before.cells.get(cell));
  const cellOf = (clash: string) => clash.split('|')[0];
  const settled = before.clashes.map(cellOf).filter((cell) => !after.clashes.map(cellOf).includes(cell));
  for (const name of columns)
    assert.deepEqual(column(name), editor.cells(name), 'The page shows other cells.');

  if (kind in gestures) {
    rule(
      1,
      changed.every((cell) => before.reachable.includes(cell)),
      `${kind} changed ${changed}`,
    );
    rule(
      1,
      settled.every((cell) => before.isInClashes && before.reachable.includes(cell)),
      'a clash went unanswered',
    );
    rule(
      5,
      !meant.writes || changed.every((cell) => after.cells.get(cell) === meant.writes),
      'Enter took another',
    );
  }
  if (kind in moves) {
    const number = { heldKey: 5, crash: 6, undoInDialog: 4 }[kind] ?? 1;
    rule(number, changed.length === 0, `${kind} changed ${changed}`);
    rule(number, same(before.definitions, after.definitions), `${kind} changed the label set`);
    rule(1, kind === 'crash' || settled.length === 0, 'a clash went unanswered');
    if (kind === 'turn' && !hadQueue?.columns && after.column !== before.column)
      rule(1, !queue.value, 'a queue outlived its column');
  }
  if (kind in classEdits) {
    rule(1, settled.length === 0, 'a clash went unanswered');
    rule(
      2,
      changed.length === (meant.count ?? 0),
      `${kind} said ${meant.count} and changed ${changed.length}`,
    );
    const isCovered = (cell) => meant.covers?.includes(cell.split(' ')[1]) ?? true;
    rule(2, changed.every(isCovered), `${kind} changed ${changed}`);
    const isLeft = ([cell, value]) => meant.covers && isCovered(cell) && value === meant.from;
    rule(2, ![...after.cells].some(isLeft), `${kind} left a ${meant.from}`);
  }
  if (kind in pulls) run.pulls++;

  const step = editor.done.at(-1);
  if (step && !run.steps.has(step))
    run.steps.set(step, { before, after, kind, pulls: run.pulls, wasBlind } as any);
  const hasMoved = kind === 'undo' ? step !== lastDone : kind === 'redo' && step === lastUndone;
  const taken: any = hasMoved && run.steps.get(kind === 'undo' ? lastDone : lastUndone);
  if (taken) checkHistory(run, kind, taken, { before, after, changed, wasBlind });
  else if (kind in history) rule(4, changed.length === 0, 'a fenced step was taken');

  const given = [...after.keys.values()].filter(Boolean);
  rule(3, new Set(given).size === given.length, 'two labels have one key');
  const isSameSet = (before.column === 'voice') === (after.column === 'voice');
  if (isSameSet && kind !== 'rekey' && taken?.kind !== 'rekey' && !(taken && taken.pulls < run.pulls)) {
    for (const [label, key] of before.keys) {
      const now = after.keys.get(label === meant.from && meant.to ? meant.to : label);
      rule(3, now === undefined || now === key, `${kind} moved ${label} from key ${key} to ${now}`);
    }
  }

  const shown = proposals.suggestion.value;
  const key = shown && `${column('file')[shown.row]} ${shown.column}`;
  const mayChange = editor.played.length > soundCount || kind in classEdits || kind in history;
  if (mayChange || key !== run.firstShown?.key) run.firstShown = shown && { key, label: shown.label };

  await checkBackup(run, 50 + (b % 300));
}

function checkHistory(run: Run, kind: string, taken, { before, after, changed, wasBlind }) {
  const [from, to] = kind === 'undo' ? [taken.after, taken.before] : [taken.before, taken.after];
  rule(4, !wasBlind || taken.wasBlind, 'the blind page took back a step of the map');
  rule(
    4,
    notices.value.get('undo')?.message.startsWith(kind === 'undo' ? 'Undid' : 'Redid'),
    'nothing was said',
  );
  if (changed.length === 1 && !wasBlind && same(before.clashes, after.clashes))
    rule(4, changed[0].startsWith(`${column('file')[focus.value]} `), 'it did not go to the row');
  if (taken.pulls === run.pulls && !run.editor.session.copy.clashes.length && !from.clashes.length) {
    const [now, then] = [after, to].map(({ draft }) => Buffer.from(spliceDraft(draft)).toString());
    rule(4, now === then, `${kind} left another table`);
  }
  if (taken.pulls === run.pulls) {
    rule(
      4,
      same([...after.cells], [...to.cells]) && same(after.clashes, to.clashes),
      `${kind} left other cells`,
    );
    rule(4, after.labelFile === to.labelFile, `${kind} left another labels.csv`);
    if (after.column === to.column) rule(4, same([...after.keys], [...to.keys]), `${kind} left other keys`);
  }
  for (const cell of changed)
    rule(4, before.cells.get(cell) === from.cells.get(cell), `${kind} overruled someone else in ${cell}`);
}

/** The backup must hold the unsaved work of some moment in the last second. */
async function checkBackup(run: Run, pauseMs: number) {
  const describe = ({ cells, labels }) =>
    JSON.stringify([cells, labels], ['key', 'column', 'from', 'to', 'label', 'color', 'place']);
  run.unsavedAt.push({ time: Date.now(), work: describe(run.editor.session.unsavedWork()) });
  await vi.advanceTimersByTimeAsync(pauseMs);
  const oldest = run.unsavedAt.findLastIndex(({ time }) => time <= Date.now() - 1000);
  const backup = describe(JSON.parse(run.editor.text(backupPath) ?? '{"cells":[],"labels":[]}'));
  rule(
    6,
    oldest < 0 || run.unsavedAt.slice(oldest).some(({ work }) => work === backup),
    'the backup is behind',
  );
}

const often = [
  'labelKey',
  'labelKey',
  'goTo',
  'goTo',
  'enter',
  'undo',
  'undo',
  'pullClash',
  'clashes',
  'relearn',
];
const step = fc.tuple(fc.constantFrom(...Object.keys(actions), ...often), fc.nat(1023), fc.nat(1023));

/** Needs fake timers. */
export const rulesHold = fc.asyncProperty(
  fc.constantFrom(...labelFiles),
  fc.array(fc.noBias(step), { minLength: 1, maxLength: 50, size: 'max' }),
  async (labels, steps) => {
    vi.clearAllTimers();
    const run = new Run(await TestEditor.open(data, labels));
    for (const next of steps) await takeStep(run, next);
  },
);
