import type { KeyPress } from './state/keys';

const textFields = 'input:not([type=checkbox], [type=radio], [type=range], [type=color]), textarea';
/** They move, scroll or zoom, and answer nothing. */
const repeatableKeys = /^(Arrow.*|Page.*|Tab|[-+=])$/;

/** Whether the element that has the keyboard uses this key itself. */
export function isForElement({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  const [isText, isInDialog] = [target.matches(textFields), target.closest('dialog') !== null];
  // VS Code does copy and paste for a webview, so only undo and redo stay in the field or the dialog.
  if (ctrlKey || metaKey) return (isText || isInDialog) && /^[zy]$/i.test(key);
  if (/^F\d+$/.test(key)) return false;
  if (isInDialog || target.matches('select')) return true;
  if (isText) return key !== 'Escape';
  if (target.matches('input')) return /^( |Enter|Arrow.*)$/.test(key);
  return target.matches('button, summary') && (key === ' ' || key === 'Enter');
}

/** VS Code hands every key that reaches the window to its own shortcuts, even one typed into a field. */
export function keepTypingInFields(): void {
  document.addEventListener('keydown', (event) => {
    if (isForElement(event)) event.stopImmediatePropagation();
  });
}

/**
 * One gesture answers one question. A held key and the second click of a double click are stopped here, before
 * any button or shortcut hears of them, since by then the page is asking about something else.
 */
export function ignoreRepeatedGestures(): void {
  const stop = (event: Event): void => (event.preventDefault(), event.stopImmediatePropagation());
  window.addEventListener('keydown', (event) => event.repeat && !mayRepeat(event) && stop(event), true);
  window.addEventListener(
    'click',
    (event) => {
      const isOnButton =
        event.target instanceof Element && event.target.closest('button:not([data-repeatable])');
      if (event.detail > 1 && isOnButton) stop(event);
    },
    true,
  );
}

function mayRepeat({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (key === 'Enter') return false;
  if (target instanceof Element && target.matches(textFields)) return true;
  return repeatableKeys.test(key) || ((ctrlKey || metaKey) && /^[zy]$/i.test(key));
}

export function pressOf(event: KeyboardEvent): KeyPress {
  const { key, code, shiftKey, repeat, ctrlKey, metaKey, altKey } = event;
  const hasModifier = ctrlKey || metaKey || altKey || event.getModifierState('AltGraph');
  return { key, code, shiftKey, repeat, hasModifier };
}

let home: HTMLElement | undefined;

/** To the map, the table or the pitch track, whichever had the keyboard last. */
export function returnKeyboard(): void {
  const element = home?.isConnected ? home : document.querySelector<HTMLElement>('[data-keyboard-home]');
  element?.focus({ preventScroll: true });
}

export function followKeyboardHome(): void {
  document.addEventListener('focusin', ({ target }) => {
    if (target instanceof HTMLElement && target.matches('[data-keyboard-home]')) home = target;
  });
}
