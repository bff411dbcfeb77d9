import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isCancellation } from '../state/notices';
import { closeDialog, dialog } from '../state/panels';
import { Button } from './button';
import { ErrorText } from './status';

interface DialogProps {
  title: string;
  /** The main button. Without one, the dialog only shows something. */
  action?: string;
  /** The dialog closes when this resolves. What it throws is shown in the dialog, which stays open. */
  onSubmit?: () => unknown;
  /** Further buttons, on the left. */
  extra?: ComponentChildren;
  wide?: boolean;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

/** Show it with `showDialog`. */
export function Dialog({ title, action, onSubmit, extra, wide, onKeyDown, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const [state, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  useLayoutEffect(() => element.current?.showModal(), []);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (state.busy) return;
    const shown = dialog.peek();
    setState({ busy: true });
    try {
      await onSubmit?.();
      if (dialog.peek() === shown) closeDialog();
    } catch (error) {
      setState(isCancellation(error) ? {} : { error });
    }
  }

  return (
    <dialog
      ref={element}
      class={wide ? 'wide' : undefined}
      aria-label={title}
      onClose={closeDialog}
      onKeyDown={onKeyDown}
    >
      {/* A webview's sandbox allows forms, so Enter submits and fields check themselves. */}
      <form
        onSubmit={(event) => void submit(event)}
        onInput={() => state.error !== undefined && setState({})}
      >
        <h2>{title}</h2>
        <div class="dialog-body">{children}</div>
        {state.error !== undefined && <ErrorText error={state.error} />}
        <div class="dialog-buttons">
          {extra}
          <span class="spacer" />
          <Button onClick={closeDialog}>{action ? 'Cancel' : 'Close'}</Button>
          {action && (
            <Button primary submit disabled={state.busy}>
              {action}
            </Button>
          )}
        </div>
      </form>
    </dialog>
  );
}
