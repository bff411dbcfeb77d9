import * as z from 'zod';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { modelOutput, parseModel } from '../../formats/model-file';
import { methods } from './methods';
import { methodNames } from './names';

/** The editor adds `bytes` for a model that has not been saved. */
export interface ModelSource {
  path: string;
  bytes?: Uint8Array;
}

const headSchema = z.object({
  version: z.literal(1),
  method: z.enum(methodNames),
  /** The column that was learnt. */
  target: z.string().min(1),
  labels: z.array(z.string().min(1)).min(2),
  /** Turns scores into probabilities. */
  sharpness: z.number().positive(),
  /** For a mixture, the likeness under which a voice is none of those enrolled. */
  rejectBelow: z.number().optional(),
  storedContours: z.boolean(),
});

export interface SavedModel extends z.infer<typeof headSchema> {
  absolute: unknown;
  relative?: unknown;
}

export async function loadModel(files: Files, { path, bytes }: ModelSource): Promise<SavedModel> {
  const content = bytes ?? (await files.read(path));
  const { method: name, labels } = parseModel(content, path, headSchema, 'train');
  const method = methods[name];
  const fitted = method.schema.refine(
    (model) => method.sizeOf(model).classes === labels.length,
    'The model has another number of classes than of labels.',
  );
  const schema = headSchema
    .extend({ absolute: fitted, relative: fitted.optional() })
    .refine(
      ({ absolute, relative = absolute }) =>
        method.sizeOf(absolute).features === method.sizeOf(relative).features,
      { message: 'The two models differ in size.', when: ({ issues }) => issues.length === 0 },
    );
  return parseModel(content, path, schema, 'train');
}

export function saveModel(
  { path, file }: { path: string; file: string },
  { outputs }: JobContext,
): Promise<void> {
  return outputs.write([{ ...modelOutput(path), content: file }]);
}
