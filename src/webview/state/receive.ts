import { batch, computed, effect, untracked } from '@preact/signals';
import type { LabelDefinition } from '../../corpus/labels/definition';
import type { EditedMessage, ToWebview } from '../../protocol/messages';
import { enterBlindPage, isBlind } from './blind';
import { showCorpus, showEdits } from './corpus';
import { ownerOf } from './label-columns';
import { closeQueueOfLabels } from './label-set';
import { rememberStyles, styles } from './labels';
import { showPositions, showTabs } from './maps';
import { dismissErrors, inform } from './notices';
import { dialog, openPanels } from './panels';
import { pinSuggestion, reviseProposals, undoRelabelling } from './proposals';
import { current, ports, unlessEqual, update } from './store';
import { selection } from './targets';
import { showUndone } from './undo';

/** Starts what the store of a map does by itself, and gives the way to stop it. */
export function followCorpus(): () => void {
  const isMapHidden = computed(() => Boolean(dialog.value ?? openPanels.value.cover) || isBlind.value);
  const stops = [
    effect(() => rememberStyles(styles.value)),
    effect(pinSuggestion),
    // Rows that an edit has hidden must not come back selected.
    effect(() => update({ picked: selection.value })),
    effect(() => void (isBlind.value && untracked(enterBlindPage))),
    effect(() => void ports.setUndoFence(isMapHidden.value)),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Brings the store in line with a message from the host. */
export function receive(message: ToWebview): void {
  batch(() => {
    switch (message.type) {
      case 'corpus': {
        const { corpus, queue, queueIndex } = current();
        const isReadAgain = message.generation !== corpus?.generation;
        if (isReadAgain) renumberRows(message.movedRows);
        const isInPlace =
          queue && !queue.columns && queue.rows.every((row) => message.movedRows?.[row] === row);
        if (isInPlace) update({ queue });
        showCorpus(message);
        showLabelSet(message);
        if (!queue || current().queue) return;
        return queue.resume
          ? queue.resume(queueIndex)
          : inform(`${queue.title} has ended, because the file changed on disk.`);
      }
      case 'edited':
        if (message.undone?.direction === 'undo') undoRelabelling(message.undone.title);
        showEdits(message.edits);
        showLabelSet(message);
        return message.undone && showUndone(message.undone);
      case 'unreadable':
        return update({ unreadable: unlessEqual(current().unreadable, message.failure) });
      case 'problems':
        return update({ audit: message });
      case 'maps':
        return showTabs(message.tabs);
      case 'positions':
        return showPositions(message.name, message.positions);
      case 'settings':
        return update({ settings: message.settings, preferences: message.preferences });
      default:
    }
  });
}

function showLabelSet({ definitions, clashes }: Pick<EditedMessage, 'definitions' | 'clashes'>): void {
  const before = current();
  const isLike = (one: LabelDefinition) => (other: LabelDefinition) =>
    one.label === other.label && one.column === other.column;
  const gone = before.definitions.filter((old) => !definitions.some(isLike(old)));
  if (gone.length > 0) {
    reviseProposals((proposal, column) =>
      gone.some((old) => old.label === proposal.label && ownerOf(old.column) === ownerOf(column))
        ? undefined
        : proposal,
    );
    closeQueueOfLabels();
  }
  update({
    definitions: unlessEqual(before.definitions, definitions),
    clashes: unlessEqual(before.clashes, clashes),
  });
}

/** The file was read again, so whatever holds row numbers is renumbered or dropped. */
function renumberRows(movedRows: Int32Array | undefined): void {
  const move = (rows: Iterable<number>): number[] =>
    Array.from(rows, (row) => movedRows?.[row] ?? -1).filter((row) => row >= 0);
  const { focus, picked, trail, skipped } = current();
  reviseProposals((proposal) =>
    move([proposal.row])
      .map((row) => ({ ...proposal, row }))
      .at(0),
  );
  update({
    focus: focus === undefined ? undefined : move([focus]).at(0),
    picked: move(picked),
    trail: move(trail),
    skipped: new Set(move(skipped)),
    playThrough: undefined,
    queue: undefined,
    learntProposals: undefined,
    highlightedRows: undefined,
    proposedGroups: undefined,
    marks: {},
    audit: { problems: [], problemCount: 0 },
  });
  dismissErrors();
  ports.forgetSounds();
}
