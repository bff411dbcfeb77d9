import { computed } from '@preact/signals';
import manifest from '../../../package.json';
import type { CommandName } from '../../protocol/command-names';
import { isBlind } from './blind';
import { applyLabel } from './labelling';
import { styles } from './labels';
import { current } from './store';

/** The members of a keyboard event that tell which key it is. */
export interface KeyPress {
  key: string;
  code: string;
  shiftKey?: boolean;
  /** Ctrl, Cmd, Alt or AltGr. */
  hasModifier?: boolean;
  repeat?: boolean;
}

export interface CommandKeys {
  name: CommandName;
  title: string;
  /** The defaults, as package.json writes them. */
  keys: string[];
}

const { commands, keybindings } = manifest.contributes;

export const commandKeys = commands
  .map(({ command, title }): CommandKeys => ({
    name: command.replace('tunemap.', '') as CommandName,
    title: title.replace('…', ''),
    keys: keybindings.filter((binding) => binding.command === command).map(({ key }) => key),
  }))
  .filter(({ keys }) => keys.length > 0);

export function commandWithKey(key: string): CommandKeys | undefined {
  return commandKeys.find(({ keys }) => keys.includes(key.toLowerCase()));
}

/** The commands whose key a label has. Each is then on Shift and that letter, unless that is in use too. */
export const displacedCommands = computed(() =>
  styles.value.flatMap(({ label, key }) => {
    const command = commandWithKey(key);
    return command ? { label, key, command, isOnShift: isFreeOnShift(key) } : [];
  }),
);

export function isFreeOnShift(key: string): boolean {
  return /^[a-z]$/.test(key) && !commandWithKey(`shift+${key}`);
}

/** The key to show for a command whose default is `key`. Undefined if a label has left it none. */
export function shownShortcut(key: string): string | undefined {
  const displaced = displacedCommands.value.find((other) => other.key === key.toLowerCase());
  return displaced ? (displaced.isOnShift ? `Shift+${key.toUpperCase()}` : undefined) : key;
}

export function displacedCommandFor({ key, shiftKey, hasModifier }: KeyPress): CommandName | undefined {
  if (!shiftKey || hasModifier) return undefined;
  return displacedCommands.value.find((other) => other.isOnShift && other.key === key.toLowerCase())?.command
    .name;
}

/** A French top row needs Shift for its digits, and its 6 is the minus key. It counts as digits all the same. */
export function topRowDigit({ code, shiftKey, hasModifier }: KeyPress): string | undefined {
  return shiftKey || hasModifier ? undefined : /^Digit(\d)$/.exec(code)?.[1];
}

export function labelFor(press: KeyPress): string | undefined {
  const { dialog, openPanels } = current();
  if (press.hasModifier || dialog || (openPanels.cover && !isBlind.value)) return undefined;
  const isCapital = press.shiftKey && press.key.toLowerCase() !== press.key.toUpperCase();
  const keys = [topRowDigit(press), isCapital ? undefined : press.key.toLowerCase()];
  return keys.flatMap((key) => styles.value.find((style) => style.key === key)?.label ?? []).at(0);
}

/** A key that is held down would label rows that nobody has heard. */
export function pressLabelKey(press: KeyPress): void {
  const label = labelFor(press);
  if (label !== undefined && !press.repeat) applyLabel(label);
}
