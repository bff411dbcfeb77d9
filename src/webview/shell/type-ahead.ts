/** For the field to be drawn once its command has come. */
const drawingMs = 300;

let holding: AbortController | undefined;

export function isTypingHeld(): boolean {
  return holding !== undefined;
}

/** What is typed between a key such as / and the field that it opens is text for that field, and no label or command. */
export function holdTyping(commandArrival: Promise<void>): void {
  const hold = (holding = new AbortController());
  let typed = '';
  const release = (): void => {
    hold.abort();
    if (holding === hold) holding = undefined;
  };
  function onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || /^F\d+$/.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key.length === 1) typed += event.key;
    else if (event.key === 'Backspace') typed = typed.slice(0, -1);
  }
  function onFocus({ target }: FocusEvent): void {
    if (!(target instanceof HTMLInputElement)) return;
    release();
    if (typed === '') return;
    target.setRangeText(typed, target.value.length, target.value.length, 'end');
    target.dispatchEvent(new Event('input', { bubbles: true }));
  }
  window.addEventListener('keydown', onKey, { capture: true, signal: hold.signal });
  document.addEventListener('focusin', onFocus, { signal: hold.signal });
  void commandArrival.then(() => setTimeout(release, drawingMs));
}
