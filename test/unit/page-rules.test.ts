import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LabelSetDraft } from '../../src/corpus/labels/draft';
import { WorkingCopy } from '../../src/corpus/table/working-copy';
import { Backup } from '../../src/extension/document/backup';
import { EditSession } from '../../src/extension/document/edit-session';
import { isShown } from '../../src/webview/state/targets';
import { update } from '../../src/webview/state/store';
import { TestEditor } from '../support/page';
import { rulesHold } from '../support/page-model';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void (vi.restoreAllMocks(), vi.useRealTimers()));

test('the six rules hold after each step of random work', async () => {
  await fc.assert(rulesHold, { seed: 1, numRuns: Number(process.env.TUNEMAP_FUZZ_RUNS ?? 2000) });
});

/** Replaces a method by one that is handed the original. */
function spoil(owner: any, method: string, spoilt: (original, ...args) => unknown) {
  const original = owner.prototype[method];
  vi.spyOn(owner.prototype, method).mockImplementation(function (...args) {
    return spoilt.call(this, original.bind(this), ...args);
  });
}

test.each([
  [
    1,
    'any edit settles a clash',
    () => spoil(WorkingCopy, 'step', (step, edits) => step(edits, { isAnswer: true })),
  ],
  [
    2,
    'a rename heeds the filter',
    () =>
      spoil(EditSession, 'edit', function (edit, request) {
        edit({ ...request, cells: request.cells.filter(({ row }) => !request.renamed || isShown(row)) });
        this.stateMessages().forEach((message) => this.listeners.onEdited(message));
      }),
  ],
  [
    3,
    'keys are not remembered',
    () =>
      spoil(TestEditor, 'reloadPage', function (reload) {
        this.preferences = { ...this.preferences, givenStyles: {} };
        reload();
      }),
  ],
  [4, 'undo forgets labels.csv', () => spoil(LabelSetDraft, 'undo', () => undefined)],
  [
    5,
    'relearning changes what Enter accepts',
    () =>
      spoil(TestEditor, 'deliver', (deliver) => {
        deliver();
        update({ shownProposal: undefined });
      }),
  ],
  [
    6,
    'each edit puts off the backup',
    () =>
      spoil(Backup, 'updateSoon', function () {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.update(), 900);
      }),
  ],
])('rule %i is found broken if %s', async (number, _, breakIt) => {
  breakIt();
  const { errorInstance } = await fc.check(rulesHold, { seed: 1, numRuns: 2000, endOnFailure: true });
  expect(String(errorInstance)).toContain(`Rule ${number}:`);
});
