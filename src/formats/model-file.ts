import * as z from 'zod';
import { InputError, messageOf } from '../base/errors';
import type { PlannedOutput } from '../base/outputs';
import { parseJson } from './json';
import { decodeText } from './text';

// A trained model is JSON. Its weights are little-endian 32-bit floats in base64, which is exact and short.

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

/** Read it back with `parseModel` and a schema built from those above. */
export function formatModel(model: { version: number }): string {
  const encode = (_key: string, value: unknown): unknown =>
    value instanceof Float32Array
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
      : value;
  return `${JSON.stringify(model, encode)}\n`;
}

/** The commands that write models. */
export type Trainer = 'train' | 'accents train' | 'triage train' | 'context train';

const headSchema = z.object({
  version: z.number(),
  method: z.string().optional(),
  target: z.string().optional(),
  model: z.string().optional(),
  kind: z.string().optional(),
});

/** Undefined for a file that is no model. */
function trainerOf(bytes: Uint8Array): Trainer | undefined {
  let head;
  try {
    head = headSchema.parse(JSON.parse(decodeText(bytes)));
  } catch {
    return undefined;
  }
  if (head.model === 'accents') return 'accents train';
  if (head.kind === 'context') return 'context train';
  if (head.method !== undefined && head.target !== undefined) return 'train';
  return /(svm|ranker)$/.test(head.method ?? '') ? 'triage train' : undefined;
}

/** `trainer` is the command that makes the models which `schema` describes. */
export function parseModel<Model>(
  bytes: Uint8Array,
  path: string,
  schema: z.ZodType<Model>,
  trainer: Trainer,
): Model {
  try {
    return parseJson(bytes, path, schema);
  } catch (error) {
    const maker = trainerOf(bytes);
    if (maker === trainer) throw new InputError(`${messageOf(error)} Train it again.`);
    const cause = maker ? `is a model from "tunemap ${maker}"` : 'is not a Tunemap model, or is damaged';
    throw new InputError(`${path} ${cause}. This needs one from "tunemap ${trainer}".`);
  }
}

export function modelOutput(path: string): PlannedOutput {
  return { path, isUnchanged: (existing) => trainerOf(existing) !== undefined };
}
