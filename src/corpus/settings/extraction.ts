import * as z from 'zod';
import { optionsShape } from '../../formats/options-schema';
import { extractionOptions } from './extraction-options';

/** As tunemap.json holds them, where `meta` is relative to that file. */
export const extractionSchema = z.strictObject(optionsShape(extractionOptions));

export type ExtractionSettings = z.infer<typeof extractionSchema>;

export const defaultExtraction: ExtractionSettings = extractionSchema.parse({});
