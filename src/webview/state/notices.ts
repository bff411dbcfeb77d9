import { messageOf } from '../../base/errors';
import type { RequestContext } from '../../protocol/requests';
import { HostError } from '../host/host-error';
import type { Notice } from './page-state';
import { current, field, ports, update } from './store';

/** What went wrong. Each has one notice at most. */
type ErrorSource = 'action' | 'edit';

const infoLifeMs = 6000;
/** Work that ends sooner shows no progress, so that nothing flashes. */
const progressDelayMs = 400;

export const notices = field('notices');
export const announcement = field('announcement');

/** For screen readers only. */
export function announce(text: string): void {
  update({ announcement: text });
}

/** Given a notice, only if that one is still the one shown. */
export function dismiss(key: unknown, notice = current().notices.get(key)): void {
  const shown = current().notices;
  if (notice && shown.get(key) === notice)
    update({ notices: new Map([...shown].filter(([other]) => other !== key)) });
}

/** They were about a version of the file that is gone. */
export function dismissErrors(): void {
  for (const source of ['action', 'edit'] satisfies ErrorSource[]) dismiss(source);
}

function show(key: unknown, notice: Notice): void {
  update({ notices: new Map(current().notices).set(key, notice) });
}

/** It replaces an earlier notice with the same key. */
export function inform(message: string, action?: Notice['action'], key = message): void {
  const notice: Notice = { kind: 'info', message, action };
  show(key, notice);
  setTimeout(() => dismiss(key, notice), infoLifeMs);
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}

/** The next step to offer for an error, if there is one. */
export function remedyFor(error: unknown): Notice['action'] {
  const folder = error instanceof HostError ? error.failure.folder : undefined;
  return folder ? { title: 'Allow folder…', run: () => ports.allowFolder(folder) } : undefined;
}

/** Cancelling is not an error. */
export function report(error: unknown, source: ErrorSource = 'action'): void {
  if (!isCancellation(error))
    show(source, { kind: 'error', message: messageOf(error), action: remedyFor(error) });
}

/** Runs something that the user asked for, and shows what it throws. Success takes down the last such error. */
export function attempt(work: () => unknown): void {
  const earlier = current().notices.get('action');
  void (async () => await work())().then(() => earlier && dismiss('action', earlier), report);
}

/** Shows a progress bar with a Cancel button while `work` runs. */
export async function withProgress<Result>(
  title: string,
  work: (context: RequestContext) => Promise<Result>,
): Promise<Result> {
  const cancel = new AbortController();
  let notice: Notice = {
    kind: 'progress',
    message: title,
    action: { title: 'Cancel', run: () => cancel.abort() },
  };
  const timer = setTimeout(() => show(cancel, notice), progressDelayMs);
  const onProgress = (fraction: number, message?: string): void => {
    notice = { ...notice, fraction, message: message ? `${title}: ${message}` : title };
    if (current().notices.has(cancel)) show(cancel, notice);
  };
  try {
    return await work({ signal: cancel.signal, onProgress });
  } finally {
    clearTimeout(timer);
    dismiss(cancel);
  }
}
