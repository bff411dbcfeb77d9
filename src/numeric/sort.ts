import { withScratch } from './arena';
import kernel from './compiled/sort';

/** In place, in the order of `values.sort()`, and several times as fast from a few hundred values on. */
export function sortFloats(values: Float32Array): Float32Array {
  withScratch((arena) => {
    const own = arena.float32(values);
    arena.load(kernel).sortFloats(own.byteOffset, own.length, arena.float32(own.length).byteOffset);
    values.set(own);
  });
  return values;
}
