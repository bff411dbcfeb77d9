import * as z from 'zod';

export const presets = ['no-downstep', 'join-boundary'] as const;

/** The tiers that a model reads. With no tier of syllables named, those of words and phones are guessed. */
export const inputSchema = z.object({
  syllables: z.string().optional(),
  words: z.string().optional(),
  phones: z.string().optional(),
  partsOfSpeech: z.string().optional(),
  /** Tag the words as English. Words with ARPAbet phones always are. */
  english: z.boolean().optional(),
  /** A pattern whose first group is the speaker, `one` or `each`. Default: guessed. */
  speaker: z.string().optional(),
});

export type InputSettings = z.infer<typeof inputSchema>;

/** The tiers that a model learns from. */
export const labelSchema = z.object({
  accents: z.string().optional(),
  boundaries: z.string().optional(),
  /** The path of a table with the columns `from` and `to`. */
  labelMap: z.string().optional(),
  presets: z.array(z.enum(presets)).optional(),
});

export type LabelSettings = z.infer<typeof labelSchema>;

export const toneKinds = ['accent', 'boundary'] as const;
export type ToneKind = (typeof toneKinds)[number];

/** The label of a syllable that has no accent or boundary. One that is not labelled yet has the empty label. */
export const noTone = 'none';

/** Where a corpus of syllables keeps each kind of label. */
export const toneColumns: Record<ToneKind, string> = { accent: 'label', boundary: 'boundary' };

export const toneMethods = ['forest', 'bagging'] as const;
export type ToneMethod = (typeof toneMethods)[number];

export const splits = ['speaker', 'sentence'] as const;
export type Split = (typeof splits)[number];
