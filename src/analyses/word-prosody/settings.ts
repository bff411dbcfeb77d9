// The page reads this file, so it needs nothing of Node.
import { trainOptions } from './options';

export const contextEncoders = trainOptions.encoders.choices.map(({ id }) => id);
export type ContextEncoder = (typeof contextEncoders)[number];

/** With fewer, a bootstrap has too little to draw from. */
export const fewestSentencesToResample = 3;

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
