// A label key acts in the page at once, while a command's key and undo go round by the extension host. They must act
// in the order in which they were pressed, or "back, 2" labels the wrong row.
import type { CommandName } from '../../protocol/command-names';
import { editor } from '../host/connection';
import { pressOf } from '../keyboard';
import { commandWithKey, displacedCommandFor, labelFor, pressLabelKey, topRowDigit } from '../state/keys';
import { report } from '../state/notices';
import { holdTyping, isTypingHeld } from './type-ahead';

/** Nothing comes of a key that the user has unbound. */
const longestWaitMs = 1500;
const keyNames: Partial<Record<string, string>> = { ' ': 'space' };
const commandsWithField: CommandName[] = ['find', 'note', 'addLabel'];

/** Settles when all keys so far have acted. */
let lastTurn: Promise<void> | undefined;
/** For each command that is on its way, the oldest first. */
const arrivals: (() => void)[] = [];

/** Label keys come from the corpus, so they cannot be among the extension's keybindings. */
export function listenForKeys(runCommand: (name: CommandName) => void): void {
  document.addEventListener('keydown', (event) => {
    if (isTypingHeld()) return;
    const press = pressOf(event);
    const [displaced, direction] = [displacedCommandFor(press), undoDirectionOf(event)];
    const act = (action: () => Promise<void> | void): void => {
      event.stopPropagation();
      event.preventDefault();
      inTurn(action);
    };
    if (displaced) return act(() => runCommand(displaced));
    if (labelFor(press) ?? topRowDigit(press)) return act(() => pressLabelKey(press));
    // By its own way the workbench could hear of this before the last edit, and would undo the one before that.
    if (direction) {
      const isBacklog = press.repeat && lastTurn !== undefined;
      return act(() => (isBacklog ? undefined : editor.moveInHistory(direction)));
    }
    const command = commandWithKey(keyNames[press.key] ?? press.key.replace('Arrow', ''));
    const isCapital = press.shiftKey && /^\p{L}$/u.test(press.key);
    if (!command || press.hasModifier || press.repeat || isCapital) return;
    const arrival = nextCommand();
    inTurn(() => arrival);
    if (commandsWithField.includes(command.name)) holdTyping(arrival);
  });
}

export function noteCommand(): void {
  arrivals.at(0)?.();
}

function nextCommand(): Promise<void> {
  return new Promise((resolve) => {
    const arrive = (): void => {
      clearTimeout(timer);
      arrivals.splice(arrivals.indexOf(arrive), 1);
      resolve();
    };
    const timer = setTimeout(arrive, longestWaitMs);
    arrivals.push(arrive);
  });
}

/** With nothing to wait for, at once. */
function inTurn(action: () => Promise<void> | void): void {
  const work = lastTurn ? lastTurn.then(action) : action();
  if (!work) return;
  const turn = work.catch(report).then(() => void (lastTurn === turn && (lastTurn = undefined)));
  lastTurn = turn;
}

function undoDirectionOf({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
}: KeyboardEvent): 'undo' | 'redo' | undefined {
  if (altKey) return undefined;
  if ((ctrlKey || metaKey) && /^z$/i.test(key)) return shiftKey ? 'redo' : 'undo';
  return ctrlKey && key === 'y' ? 'redo' : undefined;
}
