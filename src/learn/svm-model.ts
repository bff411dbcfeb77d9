import * as z from 'zod';
import { bandwidthSchema } from './features/statistics';
import { svmSchema } from './svm';

/** What triage reads of a file that `tunemap train` wrote. Class numbers are indices into `labels`. */
export const svmModelSchema = z.object({
  /** On the acoustic statistics, or on those of wav2vec2. */
  method: z.enum(['svm', 'wav2vec2-svm']),
  labels: z.array(z.string()).min(2),
  ...bandwidthSchema.shape,
  absolute: svmSchema,
  /** For features less their speaker's mean. */
  relative: svmSchema.optional(),
});
