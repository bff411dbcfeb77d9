// Keys take three ways. A label key acts in the page at once, a command's goes round by the extension host, and undo
// goes to the workbench. They must act in the order in which they were pressed, or "back, 2" labels the wrong row.
import type { CommandName } from '../../protocol/command-names';
import { editor, isAwaiting } from '../host/connection';
import { pressOf } from '../keyboard';
import { commandWithKey, displacedCommandFor, labelFor, pressLabelKey, topRowDigit } from '../state/keys';
import { attempt } from '../state/notices';

/** Nothing comes of a key that the user has unbound, or of undo with nothing to undo. */
const longestWaitMs = 700;
const keyNames: Partial<Record<string, string>> = { ' ': 'space' };

/** In the order of their keys: what to do, or the timer of a key whose effect is on its way. */
const pending: ((() => void) | number)[] = [];

/** Label keys come from the corpus, so they cannot be among the extension's keybindings. */
export function listenForKeys(runCommand: (name: CommandName) => void): void {
  document.addEventListener('keydown', (event) => {
    const press = pressOf(event);
    const command = displacedCommandFor(press);
    const direction = undoDirectionOf(event);
    if (command) act(event, () => runCommand(command));
    else if (labelFor(press) ?? topRowDigit(press)) act(event, () => pressLabelKey(press));
    else if (direction) {
      // The workbench has not yet heard of the last edit, and would undo the one before it.
      if (pending.length > 0 || isAwaiting('edit'))
        act(event, () => attempt(() => editor.moveInHistory(direction)));
      awaitEffect();
    } else if (!press.hasModifier && !press.repeat) {
      if (commandWithKey(keyNames[press.key] ?? press.key.replace('Arrow', ''))) awaitEffect();
    }
  });
}

/** A command or an undo has reached the page. */
export function noteKeyEffect(): void {
  if (typeof pending[0] === 'number') clearTimeout(pending.shift() as number);
  catchUp();
}

function undoDirectionOf({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
}: KeyboardEvent): 'undo' | 'redo' | undefined {
  if (!(ctrlKey || metaKey) || altKey || !/^[zy]$/i.test(key)) return undefined;
  return key.toLowerCase() === 'z' && !shiftKey ? 'undo' : 'redo';
}

function act(event: KeyboardEvent, action: () => void): void {
  event.stopPropagation();
  event.preventDefault();
  pending.push(action);
  catchUp();
}

function awaitEffect(): void {
  const timer = window.setTimeout(() => {
    pending.splice(pending.indexOf(timer), 1);
    catchUp();
  }, longestWaitMs);
  pending.push(timer);
}

function catchUp(): void {
  for (let next = pending[0]; typeof next === 'function'; next = pending[0]) {
    pending.shift();
    next();
  }
}
