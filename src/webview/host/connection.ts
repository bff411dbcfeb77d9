import { pack, unpack, type Packed } from '../../base/wire';
import type { ToHost, ToWebview } from '../../protocol/messages';
import type { Calls, EditorRequests, PageRequests, RequestContext } from '../../protocol/requests';
import { HostError } from './host-error';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

interface Pending extends Partial<RequestContext> {
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const vscode = acquireVsCodeApi();
const pending = new Map<number, Pending>();
let lastId = 0;

function post(message: ToHost): void {
  vscode.postMessage(pack(message));
}

/** Tells the host that the page is ready for its messages. */
export function listen(receive: (message: ToWebview) => void = () => undefined): void {
  window.addEventListener('message', ({ data }) => {
    const message = unpack(data as Packed<ToWebview>);
    if (message.type === 'progress') pending.get(message.id)?.onProgress?.(message.fraction, message.message);
    else if (message.type !== 'response') receive(message);
    else if (message.failure) pending.get(message.id)?.reject(new HostError(message.failure));
    else pending.get(message.id)?.resolve(message.value);
  });
  post({ type: 'ready' });
}

async function request(
  scope: string,
  method: string,
  input: unknown,
  context: Partial<RequestContext> = {},
): Promise<unknown> {
  context.signal?.throwIfAborted();
  const id = ++lastId;
  const cancel = (): void => {
    post({ type: 'cancel', id });
    pending.get(id)?.reject(context.signal?.reason);
  };
  context.signal?.addEventListener('abort', cancel);
  try {
    return await new Promise((resolve, reject) => {
      pending.set(id, { ...context, resolve, reject });
      post({ type: 'request', id, scope, method, input });
    });
  } finally {
    pending.delete(id);
    context.signal?.removeEventListener('abort', cancel);
  }
}

/** The requests of one of the host's features. Progress and cancellation go second, after the input. */
export function connect<Requests>(scope: string): Calls<Requests> {
  const call = (method: string) => (input: unknown, context?: Partial<RequestContext>) =>
    request(scope, method, input, context);
  return new Proxy({}, { get: (_, method: string) => call(method) }) as Calls<Requests>;
}

export const page = connect<PageRequests>('page');
export const editor = connect<EditorRequests>('editor');
