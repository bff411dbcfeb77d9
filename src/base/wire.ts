/**
 * A value as typed arrays, which is all that VS Code's postMessage keeps intact. It is
 * also nearly free to hand on, so a worker can pack a large result and spare the extension host the work.
 */
export interface Packed<Value = unknown> {
  /** In UTF-8. A string would be escaped again at each step on its way. */
  json: Uint8Array;
  arrays: ArrayBufferView[];
  /** Never set: it carries the type. */
  value?: Value;
}

const tag = '$tunemap';

type Tagged =
  | { [tag]: 'number'; value: string }
  | { [tag]: 'array'; value: number }
  | { [tag]: 'map' | 'set'; value: unknown[] }
  | { [tag]: 'undefined' };

/** Keeps what JSON alone would lose: NaN, Infinity, Map, Set and undefined in a list. */
export function pack<Value>(value: Value): Packed<Value> {
  const arrays: ArrayBufferView[] = [];
  const json = JSON.stringify(
    { value },
    function (this: Record<string, unknown>, name: string, item: unknown): unknown {
      if (typeof item === 'number')
        return Number.isFinite(item) ? item : { [tag]: 'number', value: String(item) };
      if (item === undefined && Array.isArray(this)) return { [tag]: 'undefined' };
      if (item instanceof Map) return { [tag]: 'map', value: [...item] };
      if (item instanceof Set) return { [tag]: 'set', value: [...item] };
      // A Node Buffer has turned itself into a list by now.
      const original = this[name];
      return ArrayBuffer.isView(original)
        ? { [tag]: 'array', value: arrays.push(alone(original)) - 1 }
        : item;
    },
  );
  return { json: new TextEncoder().encode(json), arrays };
}

export function unpack<Value>({ json, arrays }: Packed<Value>): Value {
  const revive = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null) return item;
    const children = item as Record<string, unknown>;
    if (Array.isArray(item)) item.forEach((child, index) => (item[index] = revive(child)));
    else for (const name in children) children[name] = revive(children[name]);
    if (!(tag in item)) return item;
    const tagged = item as Tagged;
    if (tagged[tag] === 'undefined') return undefined;
    if (tagged[tag] === 'number') return Number(tagged.value);
    if (tagged[tag] === 'array') return arrays[tagged.value];
    return tagged[tag] === 'map' ? new Map(tagged.value as [unknown, unknown][]) : new Set(tagged.value);
  };
  return (revive(JSON.parse(new TextDecoder().decode(json))) as { value: Value }).value;
}

/** postMessage sends a view's whole buffer, and cannot send a shared one. */
function alone(view: ArrayBufferView): ArrayBufferView {
  const isWhole = view.buffer instanceof ArrayBuffer && view.byteLength === view.buffer.byteLength;
  if (view instanceof Uint8Array) return isWhole ? new Uint8Array(view.buffer) : new Uint8Array(view);
  return isWhole ? view : (view as Float32Array).slice();
}
