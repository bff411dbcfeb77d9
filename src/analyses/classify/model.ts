import * as z from 'zod';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { bandwidthSchema } from '../../learn/features/statistics';
import { modelOutput, openModel, parseModel, type ModelSource } from '../../learn/model';
import { methods } from './methods';
import { methodNames } from './names';

const settingsSchema = z.object({
  method: z.enum(methodNames),
  /** The column that was learnt. */
  target: z.string().min(1),
  labels: z.array(z.string().min(1)).min(2),
  /** Turns scores into probabilities. */
  sharpness: z.number().positive(),
  /** For a mixture, the likeness under which a voice is none of those enrolled. */
  rejectBelow: z.number().optional(),
  storedContours: z.boolean(),
  ...bandwidthSchema.shape,
});

export interface SavedModel extends z.infer<typeof settingsSchema> {
  absolute: unknown;
  relative?: unknown;
}

export async function loadModel(files: Files, source: ModelSource): Promise<SavedModel> {
  const file = await openModel(files, source, 'classifier');
  const { method: name, labels } = parseModel(file, settingsSchema);
  const method = methods[name];
  const fitted = method.schema.refine(
    (model) => method.sizeOf(model).classes === labels.length,
    'The model has another number of classes than of labels.',
  );
  const schema = settingsSchema
    .extend({ absolute: fitted, relative: fitted.optional() })
    .refine(
      ({ absolute, relative = absolute }) =>
        method.sizeOf(absolute).features === method.sizeOf(relative).features,
      { message: 'The two models differ in size.', when: ({ issues }) => issues.length === 0 },
    );
  return parseModel(file, schema);
}

export function saveModel(
  { path, file }: { path: string; file: string },
  { outputs }: JobContext,
): Promise<void> {
  return outputs.write([{ ...modelOutput(path), content: file }]);
}
