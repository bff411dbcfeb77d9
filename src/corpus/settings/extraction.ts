import * as z from 'zod';
import { optionsShape } from '../../formats/options-schema';
import { extractionOptions } from './extraction-options';

/** In place of a speaker pattern. */
export const oneSpeaker = 'one';
export const speakerPerFile = 'each';

/** As tunemap.json holds them, where `meta` is relative to that file. */
export const extractionSchema = z.strictObject(optionsShape(extractionOptions));

export type ExtractionSettings = z.infer<typeof extractionSchema>;

export const defaultExtraction: ExtractionSettings = extractionSchema.parse({});
