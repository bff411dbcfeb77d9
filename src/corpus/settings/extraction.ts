import * as z from 'zod';

export const samplings = ['whole', 'nuclei'] as const;
export const units = ['utterance', 'word', 'syllable', 'interval'] as const;
/** In place of a speaker pattern. */
export const oneSpeaker = 'one';
export const speakerPerFile = 'each';

const tierName = (description: string) => z.string().min(1).optional().describe(description);

/** How the contours of a corpus are made from its recordings. */
export const extractionSchema = z.strictObject({
  sample: z
    .enum(samplings)
    .default('whole')
    .describe('"whole": evenly over the voiced stretch. "nuclei": five points in each stressed vowel.'),
  points: z.int().min(3).max(1000).default(30).describe('How many points a "whole" contour has.'),
  unit: z
    .enum(units)
    .default('utterance')
    .describe('What a row is. An "interval" is a labelled one of "tier".'),
  tier: tierName('The tier whose intervals are the rows. Words and syllables are found without it.'),
  phonesTier: tierName('The tier of phones, if it is not found by its name.'),
  interestTier: tierName(
    'The tier that is labelled under the words whose vowels count. Default: "woi", if there is one.',
  ),
  vowels: z
    .string()
    .min(1)
    .default('stressed')
    .describe(
      'The vowels that "nuclei" samples: "stressed", "primary", "all", or a regular expression for whole labels.',
    ),
  speaker: z
    .string()
    .min(1)
    .optional()
    .describe(
      'A regular expression whose first group, found in the file name or path, is the speaker. Or "one" for all files, or "each" for a speaker a file.',
    ),
  meta: z.string().min(1).optional().describe('A table of columns to join by file, relative to this file.'),
});

export type ExtractionSettings = z.infer<typeof extractionSchema>;

export const defaultExtraction: ExtractionSettings = extractionSchema.parse({});
