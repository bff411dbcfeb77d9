import { effect } from '@preact/signals';
import type { PageCommand } from '../../protocol/messages';
import { registerFeatures } from '../feature';
import { features } from '../features';
import { editor, listen } from '../host/connection';
import { followKeyboardHome, returnKeyboard } from '../keyboard';
import { commandKeys } from '../state/keys';
import { attempt } from '../state/notices';
import { dialog, openPanels } from '../state/panels';
import { followCorpus, receive } from '../state/receive';
import { listenForKeys, noteCommand } from './key-order';

export function startEditor(): void {
  registerFeatures(features);
  followCorpus();
  for (const feature of features) feature.start?.();
  reportFocus();
  keepKeyboardAtHome();
  listenForKeys(runCommand);
  listen((message) => {
    if (message.type !== 'command') return receive(message);
    runCommand(message.name, message.argument);
    noteCommand();
  });
}

function runCommand(name: PageCommand, argument?: unknown): void {
  // Under a cover, a key must not label or show what the cover hides.
  if (openPanels.peek().cover) return;
  // Nor may one that was pressed before a dialog opened act behind it.
  if (dialog.peek() && commandKeys.some((command) => command.name === name)) return;
  attempt(() => features.find(({ commands }) => commands?.[name])?.commands?.[name]?.(argument as never));
}

function reportFocus(): void {
  const report = (): void => void editor.setFocused(document.hasFocus());
  window.addEventListener('focus', report);
  window.addEventListener('blur', report);
  report();
}

/** After a click on a button, Space should replay the sound and not press the button again. */
function keepKeyboardAtHome(): void {
  const isAdrift = (): boolean => document.activeElement === document.body && document.hasFocus();
  followKeyboardHome();
  // Before the click, since the second of a double click is stopped.
  document.addEventListener('mouseup', () =>
    setTimeout(() => document.activeElement?.matches('button:not(dialog *)') && returnKeyboard()),
  );
  document.addEventListener('click', ({ detail }) => {
    if (detail > 0 && document.activeElement?.matches('button:not(dialog *)')) returnKeyboard();
  });
  effect(() => {
    if (!dialog.value && openPanels.value) requestAnimationFrame(() => isAdrift() && returnKeyboard());
  });
  // The keys that are shortcuts would otherwise scroll the panels too.
  window.addEventListener('keydown', (event) => {
    if (/^( |Arrow(Up|Down))$/.test(event.key) && !openPanels.peek().cover) event.preventDefault();
  });
}
