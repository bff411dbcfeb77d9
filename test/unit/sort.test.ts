import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortFloats } from '../../src/numeric/sort';

it('sorts as a typed array does, with both zeros, infinities and NaN', () => {
  const value = fc.oneof(fc.float(), fc.constantFrom(0, -0, 1, Infinity, -Infinity, NaN));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 600, size: 'max' }), (values) => {
      expect([...sortFloats(Float32Array.from(values))]).toEqual([...Float32Array.from(values).sort()]);
    }),
  );
});
