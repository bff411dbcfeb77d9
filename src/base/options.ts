// A job declares its options here, as plain data. Its flags (cli/flags.ts), its form (webview/ui/form.tsx) and
// the schema of its stored settings (formats/options-schema.ts) are all made from that declaration.
import { InputError } from './errors';

export interface Choice<Id extends string = string> {
  id: Id;
  title: string;
  description?: string;
}

/** Holds while each option named has one of the values listed. */
export type Condition = Readonly<Record<string, readonly string[]>>;

interface Common<Value> {
  /** The label of its field, and its name in the editor's messages. */
  title: string;
  /** A sentence or two, for the form and for `--help` alike, so with no flags in it. */
  description?: string;
  default?: Value;
  /** Other defaults, of which the first that holds is taken. */
  defaultsWhen?: readonly { when: Condition; value: Value }[];
  /** What happens if it has no default and is left out, such as "guessed". */
  unset?: string;
  required?: boolean;
  /** Otherwise the form hides it, and the job does not get it. */
  when?: Condition;
  /** Without the dashes. Default: its key, in kebab case. */
  flag?: string;
  /** What `--help` calls its value. */
  valueName?: string;
  /** The keys of options that cannot be given with it. */
  conflicts?: readonly string[];
  /** In a form it is folded away, or has no field because the editor knows the answer or asks in another way. */
  field?: 'advanced' | 'none';
  /** A form does not remember it, as with a name that can be used only once. */
  once?: boolean;
}

interface SwitchOption extends Common<boolean> {
  kind: 'switch';
}

export interface NumberOption extends Common<number> {
  kind: 'number';
  whole?: boolean;
  min: number;
  max?: number;
  /** A bound that the value may not reach. */
  below?: number;
}

export interface TextOption extends Common<string> {
  kind: 'text';
  /** Words with a meaning of their own. Any other text is `other`. */
  keywords?: {
    choices: readonly Choice[];
    /** `title` is its entry among the keywords, and `label` names the field that then appears. */
    other: { title: string; label: string; description: string; example: string };
  };
}

/** Names, such as those of columns. */
interface ListOption extends Common<readonly string[]> {
  kind: 'list';
}

interface ChoiceOption extends Common<string> {
  kind: 'choice';
  choices: readonly Choice[];
}

interface ChoicesOption extends Common<readonly string[]> {
  kind: 'choices';
  choices: readonly Choice[];
  /** The flag takes several arguments, and not one with commas. */
  variadic?: boolean;
}

export interface PathOption extends Common<string> {
  kind: 'path';
  /** An existing file, a folder, a file to write, or a corpus to make or bring up to date. */
  path: 'file' | 'folder' | 'save' | 'update';
  extensions?: readonly string[];
  /** The name that a file dialog starts with. */
  suggestion?: string;
}

export type Option =
  SwitchOption | NumberOption | TextOption | ListOption | ChoiceOption | ChoicesOption | PathOption;

/** By their keys in the job's input, in the order of the form and of `--help`. */
export type Options = Readonly<Record<string, Option & { flag: string }>>;

type ValueOf<Declared> = Declared extends { kind: 'switch' }
  ? boolean
  : Declared extends { kind: 'number' }
    ? number
    : Declared extends { kind: 'list' }
      ? string[]
      : Declared extends { kind: infer Kind; choices: readonly Choice<infer Id>[] }
        ? Kind extends 'choices'
          ? Id[]
          : Id
        : string;

type ValuesWith<Declared, Certain> = {
  -readonly [Key in keyof Declared as Declared[Key] extends Certain ? Key : never]: ValueOf<Declared[Key]>;
} & { -readonly [Key in keyof Declared]?: ValueOf<Declared[Key]> };

type Always = { when?: undefined; kind: string };

/** What a job is given: only the required options are certain. */
export type Given<Declared> = ValuesWith<Declared, Always & { required: true }>;

/** The same, checked and with the defaults. */
export type Settled<Declared> = ValuesWith<Declared, Always & ({ required: true } | { default: unknown })>;

export type Values = Readonly<Record<string, unknown>>;

export function defineOptions<const Declared extends Record<string, Option>>(
  declared: Declared,
): { [Key in keyof Declared]: Declared[Key] & { flag: string } } {
  const entries = Object.entries(declared).map(([key, option]) => [
    key,
    { flag: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`), ...option },
  ]);
  return Object.fromEntries(entries) as never;
}

/** Checks the values, fills in defaults, and leaves out what is not declared or does not apply. */
export function settleOptions<Declared extends Options>(options: Declared, given: object): Settled<Declared> {
  const values = given as Values;
  const settled: Record<string, unknown> = {};
  for (const [key, option] of Object.entries(options)) {
    if (!holds(option.when, options, values)) continue;
    const rival = option.conflicts?.find((other) => values[key] !== undefined && values[other] !== undefined);
    if (rival) throw optionError((name) => `${name(option)} cannot be used with ${name(options[rival])}.`);
    const value = values[key] ?? defaultOf(option, options, values);
    if (value === undefined) {
      if (option.required) throw optionError((name) => `${name(option)} is needed.`);
    } else if (accepts(option, value)) settled[key] = value;
    else throw optionError((name) => `${name(option)} must be ${expectedOf(option)}.`);
  }
  return settled as Settled<Declared>;
}

/** The values that a form may start with next time. What was stored for another version is left out. */
export function rememberedOf(options: Options, values: object): Values {
  return Object.fromEntries(
    Object.entries(values).filter(
      ([key, value]) => Object.hasOwn(options, key) && !options[key].once && accepts(options[key], value),
    ),
  );
}

/** For a job that stores its settings: what is left out is as stored, and what is empty is cleared. */
export function overStored<Settings extends object>(stored: Settings, given: Partial<Settings>): Settings {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const merged = Object.entries({ ...stored, ...Object.fromEntries(defined) });
  return Object.fromEntries(merged.filter(([, value]) => value !== '' && value !== false)) as Settings;
}

/** A form shows every setting, so what it leaves out must clear the stored one. */
export function orEmpty<Declared extends Options>(options: Declared, values: object): Settled<Declared> {
  const empty = { switch: false, list: [], choices: [], text: '', path: '', choice: '', number: undefined };
  const entries = Object.entries(options).map(([key, option]) => [
    key,
    (values as Values)[key] ?? option.default ?? empty[option.kind],
  ]);
  return Object.fromEntries(entries) as Settled<Declared>;
}

export function isCorpusOption(option: Option): boolean {
  return option.kind === 'path' && option.path === 'update';
}

export function holds(condition: Condition = {}, options: Options, values: Values): boolean {
  return Object.entries(condition).every(([key, ids]) =>
    ids.includes((values[key] ?? options[key].default ?? '') as string),
  );
}

export function defaultOf(option: Option, options: Options, values: Values): unknown {
  return option.defaultsWhen?.find(({ when }) => holds(when, options, values))?.value ?? option.default;
}

export function accepts(option: Option, value: unknown): boolean {
  switch (option.kind) {
    case 'switch':
      return typeof value === 'boolean';
    case 'number': {
      const { whole, min, max = Infinity, below = Infinity } = option;
      const isInRange = typeof value === 'number' && value >= min && value <= max && value < below;
      return isInRange && (!whole || Number.isInteger(value));
    }
    case 'choice':
      return option.choices.some(({ id }) => id === value);
    case 'choices':
      return Array.isArray(value) && value.every((item) => option.choices.some(({ id }) => id === item));
    case 'list':
      return Array.isArray(value) && value.every((item) => typeof item === 'string');
    default:
      return typeof value === 'string';
  }
}

/** The values that have a meaning of their own. */
export function wordsOf(option: Option): readonly Choice[] {
  return 'choices' in option ? option.choices : (option.kind === 'text' && option.keywords?.choices) || [];
}

/** Such as "a whole number from 3 to 1000". */
export function expectedOf(option: Option): string {
  switch (option.kind) {
    case 'switch':
      return 'true or false';
    case 'number': {
      const { whole, min, max, below } = option;
      const most = below === undefined ? max : `under ${below}`;
      return `a ${whole ? 'whole ' : ''}number${most === undefined ? `, ${min} or more` : ` from ${min} to ${most}`}`;
    }
    case 'choice':
    case 'choices':
      return `${option.kind === 'choice' ? 'one' : 'any'} of ${option.choices.map(({ id }) => id).join(', ')}`;
    case 'list':
      return 'a list of names';
    default:
      return 'text';
  }
}

/** An error that names options: by their fields' labels in the editor, and by their flags on the command line. */
export function optionError(word: (name: (option: Options[string]) => string) => string): InputError {
  return new InputError(
    word(({ title }) => `“${title}”`),
    { commandLine: word(({ flag }) => `--${flag}`) },
  );
}

/** It is not part of a job's input: the runtime hands it over in the context. */
export const seedOptions = defineOptions({
  seed: {
    kind: 'number',
    title: 'Seed',
    description: 'The same seed gives the same result.',
    whole: true,
    min: 0,
    field: 'advanced',
    once: true,
  },
});
