import type * as z from 'zod';
import { extractionOptions } from './extraction-options';
import type { extractionSchema } from './schema';

/** As tunemap.json holds them, where `meta` is relative to that file. */
export type ExtractionSettings = z.infer<typeof extractionSchema>;

export const defaultExtraction = Object.fromEntries(
  Object.entries(extractionOptions).flatMap(([key, option]) =>
    'default' in option ? [[key, option.default]] : [],
  ),
) as ExtractionSettings;
