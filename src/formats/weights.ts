import * as z from 'zod';

// Weights in JSON are little-endian 32-bit floats in base64, which is exact and short.

export const floatsSchema = z
  .string()
  .transform((text) => new Uint8Array(Buffer.from(text, 'base64')))
  .refine((bytes) => bytes.length % Float32Array.BYTES_PER_ELEMENT === 0, 'The weights are cut short.')
  .transform((bytes): Float32Array => new Float32Array(bytes.buffer))
  .refine((values) => values.every(Number.isFinite), 'The weights are not all numbers.');

export const matrixSchema = z
  .object({ rows: z.int().nonnegative(), columns: z.int().positive(), data: floatsSchema })
  .refine(
    ({ rows, columns, data }) => data.length === rows * columns,
    'The weights do not fill their matrix.',
  );

export const scalingSchema = z
  .object({ means: z.array(z.number()), deviations: z.array(z.number().positive()) })
  .refine(({ means, deviations }) => means.length === deviations.length, 'A scaling is incomplete.');

/** JSON on one line. Read it back with a schema built from those above. */
export function formatWeights(value: object): string {
  return JSON.stringify(value, (_key, part: unknown) =>
    part instanceof Float32Array
      ? Buffer.from(part.buffer, part.byteOffset, part.byteLength).toString('base64')
      : part,
  );
}
