import type { Choice, Options, Values } from '../base/options';

/** What a form knows about an option from the corpus or folder at hand. */
export interface FieldContext {
  /** The names to choose from, such as the columns. Without them a name is typed. */
  offers?: readonly (string | Choice)[];
  /** In place of the declaration's own, such as "words (guessed)". */
  unset?: string;
  /** In place of the description. */
  hint?: string;
  /** What a pattern starts as. */
  example?: string;
  hidden?: boolean;
}

export type FieldContexts<Declared = Options> = { [Key in keyof Declared]?: FieldContext };

export interface Preparation<Declared = Options> {
  fields: FieldContexts<Declared>;
  /** Why the job would fail with these values. */
  problem?: string;
}

export interface FormText {
  title: string;
  /** What the job does. */
  about: string;
  /** The main button. */
  action: string;
}

/** What the page of a job with no open corpus may ask of the host. */
export interface FormRequests {
  /** `subject` is the folder or file that the job reads. Paths are shown from `home`. */
  open(): FormText & { subject: string; home?: string; options: Options; values: Values };
  /** The settings that are stored with a corpus, with undefined for those that it lacks. */
  storedWith(corpus: string): Values;
  /** Asked again whenever a value changes. */
  prepare(values: Values): Preparation;
  /** Closes the page if the job succeeds. */
  submit(values: Values): void;
}
