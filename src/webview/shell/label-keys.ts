import type { CommandName } from '../../protocol/command-names';
import { pressOf } from '../keyboard';
import { commandWithKey, displacedCommandFor, labelFor, pressLabelKey, topRowDigit } from '../state/keys';

/** For a key that the user has unbound, no command comes. */
const longestWaitMs = 700;
const keyNames: Partial<Record<string, string>> = { ' ': 'space' };

/**
 * Label keys come from the corpus, so they cannot be among the extension's keybindings. A command's key goes
 * round by the extension host, and a label key that follows it must wait, or "back, 2" would label the wrong row.
 * Gives the function to call after each command.
 */
export function listenForLabelKeys(runCommand: (name: CommandName) => void): () => void {
  /** In the order of their keys: what to do, or the timer of a command that is on its way. */
  const pending: ((() => void) | number)[] = [];
  function catchUp(): void {
    for (let next = pending[0]; typeof next === 'function'; next = pending[0]) {
      pending.shift();
      next();
    }
  }
  function onCommand(): void {
    if (typeof pending[0] === 'number') clearTimeout(pending.shift() as number);
    catchUp();
  }

  document.addEventListener('keydown', (event) => {
    const press = pressOf(event);
    const command = displacedCommandFor(press);
    if (command === undefined && labelFor(press) === undefined && topRowDigit(press) === undefined) {
      const name = keyNames[press.key] ?? press.key.replace('Arrow', '');
      if (!press.hasModifier && !press.repeat && commandWithKey(name))
        pending.push(window.setTimeout(onCommand, longestWaitMs));
      return;
    }
    event.stopPropagation();
    event.preventDefault();
    pending.push(command ? () => runCommand(command) : () => pressLabelKey(press));
    catchUp();
  });
  return onCommand;
}
