// The one writable value. Only the actions in this folder import it; the rest of the page reads their signals.
import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Calls, EditorRequests, PageRequests } from '../../protocol/requests';
import { initialState, type PageState } from './page-state';

export type RowTest = (row: number, offX: number, offY: number) => boolean;

/** What the store needs of the world, so that it runs with no DOM. */
export interface Ports
  extends
    Pick<Calls<EditorRequests>, 'edit' | 'setPreference' | 'setUndoFence'>,
    Pick<Calls<PageRequests>, 'allowFolder'> {
  /** Resolves when the sound stops: to true if it played to its end. */
  playRow(row: number): Promise<boolean>;
  stopSound(): void;
  prefetchRows(rows: readonly number[]): void;
  forgetSounds(): void;
  /** The row that qualifies and lies nearest on the screen to another, or to the middle. */
  nearestRow(from: number | undefined, qualifies: RowTest): number | undefined;
}

const state = signal(initialState);

export let ports: Ports;

export function resetStore(connected: Ports): void {
  ports = connected;
  state.value = initialState;
}

/** Those who read it hear only of changes to this member. */
export function field<Name extends keyof PageState>(name: Name): ReadonlySignal<PageState[Name]> {
  return computed(() => state.value[name]);
}

/** For actions, which must not subscribe the effect that calls them. */
export function current(): PageState {
  return state.peek();
}

export function update(changes: Partial<PageState>): void {
  const now = state.peek();
  const isNew = Object.entries(changes).some(([name, value]) => now[name as keyof PageState] !== value);
  if (isNew) state.value = { ...now, ...changes };
}

/** The old value if the new one says the same, so that nothing is worked out or drawn again. */
export function unlessEqual<Value>(old: Value, next: Value): Value {
  return JSON.stringify(old) === JSON.stringify(next) ? old : next;
}
