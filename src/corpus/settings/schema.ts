import * as z from 'zod';
import { optionsShape } from '../../formats/options-schema';
import { pitchUnits } from '../contours/pitch-scale';
import { extractionOptions } from './extraction-options';

export const extractionSchema = z.strictObject(optionsShape(extractionOptions));

const audioSchema = z
  .string()
  .optional()
  .describe('The folder of recordings and TextGrids, relative to this file.');

const ownSettingsSchema = z.looseObject({
  audio: audioSchema,
  textGrids: z
    .string()
    .optional()
    .describe('The subfolder of "audio" whose TextGrids count, if a recording has several.'),
  speaker: z
    .string()
    .optional()
    .describe('How triage or a model of prosody was told to find the speakers: a pattern, "one" or "each".'),
  pitchFiles: z
    .int()
    .optional()
    .describe("How many recordings had their pitch from Praat's files in the last run."),
  tiers: z.array(z.string()).optional().describe('The tiers that the rows were made from.'),
  extract: extractionSchema.optional(),
  pitchUnit: z
    .enum(pitchUnits)
    .optional()
    .describe(
      'The unit of the f0 column. "normalised" is 20 to a semitone, as Tunemap and ProsoBeast write it.',
    ),
});

/** tunemap.json, which serves every corpus in its folder. Keys that it does not know are kept. */
export const settingsFileSchema = z.looseObject({
  version: z.literal(1).default(1).describe('The version of this format.'),
  audio: audioSchema,
  textGridCopies: z
    .boolean()
    .optional()
    .describe("Whether the TextGrids in this folder are copies, which give way to a recording's own."),
  renderedEndings: z
    .array(z.string())
    .optional()
    .describe(
      'The endings of the sounds rendered into this folder, which are no recordings of a folder above it.',
    ),
  corpora: z
    .record(z.string(), ownSettingsSchema)
    .optional()
    .describe('The settings of each corpus in this folder, by its file name.'),
});

export type SettingsFile = z.infer<typeof settingsFileSchema>;
export type CorpusSettings = z.infer<typeof ownSettingsSchema>;
