// The editor's dialog and the command line's options are made from this file, so it needs nothing of Node.

export const contextEncoders = ['syntax', 'bert', 'neighbours'] as const;
export type ContextEncoder = (typeof contextEncoders)[number];
export const defaultEncoders: ContextEncoder[] = ['syntax'];

/** Of the sentences, when a model is trained to be used. */
export const defaultHoldOut = 0.1;

export const encoderDescriptions: Record<ContextEncoder, string> = {
  syntax: 'Part of speech, word class, compound nouns and punctuation',
  bert: 'Word meanings from a pretrained English encoder',
  neighbours: 'The neighbouring sentences, if the recordings follow on from each other',
};

/** The models that give a sentence's prosody. */
export const systems = ['baseline', 'predicted', 'oracle'] as const;
export type System = (typeof systems)[number];
export const versions = ['natural', 'oracle', 'predicted', 'baseline'] as const;
export type Version = (typeof versions)[number];

export const versionDescriptions: Record<Version, string> = {
  natural: 'As it was spoken',
  oracle: "From the words' own embeddings",
  predicted: 'From embeddings predicted from the text',
  baseline: 'From the phones alone',
};

export function byVersion<Value>(valueOf: (version: Version) => Value): Record<Version, Value> {
  return Object.fromEntries(versions.map((version) => [version, valueOf(version)])) as Record<Version, Value>;
}
