import { InvalidArgumentError, Option as CommanderOption, type Command } from 'commander';
import {
  accepts,
  defineOptions,
  expectedOf,
  settleOptions,
  wordsOf,
  type Condition,
  type Given,
  type Option,
  type Options,
  type Settled,
} from '../base/options';

export const jsonOptions = defineOptions({
  json: { kind: 'switch', title: 'JSON', description: 'Print the result as JSON.' },
});

export const tableOptions = defineOptions({
  out: {
    kind: 'path',
    path: 'save',
    title: 'Table',
    description: 'The table to write.',
    unset: 'standard output',
  },
});

/**
 * Gives a command a flag for each option, and an action. That gets the first argument and the options by their keys:
 * with their defaults, and also just as they were given, for where a stored setting comes before a default.
 */
export function withFlags<Declared extends Options, Argument = string>(
  command: Command,
  options: Declared,
  action: (argument: Argument, settled: Settled<Declared>, given: Given<Declared>) => Promise<void>,
): void {
  for (const [key, option] of Object.entries(options)) {
    command.addOption(new Flag(key, option, options));
    const table = describeChoices(option);
    if (table) command.addHelpText('after', table);
  }
  command.action((argument: Argument) =>
    action(argument, settleOptions(options, command.opts()), command.opts<never>()),
  );
}

class Flag extends CommanderOption {
  constructor(
    private readonly key: string,
    option: Options[string],
    options: Options,
  ) {
    super(`--${option.flag}${placeholderOf(option)}`, helpOf(option, options));
    if (option.kind !== 'switch') this.argParser((text, earlier) => parse(option, text, earlier));
    this.makeOptionMandatory(!!option.required && !option.when);
    this.conflicts([...(option.conflicts ?? [])]);
  }

  override attributeName(): string {
    return this.key;
  }
}

function placeholderOf(option: Option): string {
  if (option.kind === 'switch') return '';
  const usual = { number: 'number', text: 'name', list: 'names', choice: 'name', choices: 'names' };
  const name =
    option.valueName ??
    (option.kind !== 'path' ? usual[option.kind] : option.path === 'folder' ? 'folder' : 'file');
  return ` <${name}${option.kind === 'choices' && option.variadic ? '...' : ''}>`;
}

function parse(option: Option, text: string, earlier: unknown): unknown {
  const value = read(option, text, earlier);
  if (!accepts(option, value)) throw new InvalidArgumentError(`Give ${expectedOf(option)}.`);
  return value;
}

function read(option: Option, text: string, earlier: unknown): unknown {
  const items = text.split(',').map((item) => item.trim());
  switch (option.kind) {
    case 'number':
      return text.trim() === '' ? NaN : Number(text);
    case 'list':
      return items;
    case 'choices': {
      const before = option.variadic && Array.isArray(earlier) ? (earlier as string[]) : [];
      const named = new Set([...before, ...items.map((item) => item.toLowerCase())]);
      // The order in which they are typed must not change the result.
      const place = (id: string): number => option.choices.findIndex((choice) => choice.id === id);
      return [...named].sort((a, b) => place(a) - place(b));
    }
    default:
      return text;
  }
}

function helpOf(option: Option, options: Options): string {
  const where = (condition: Condition): string =>
    Object.entries(condition)
      .map(([key, ids]) => `--${options[key].flag} ${ids.filter(Boolean).join(', ')}`)
      .join(' and ');
  const defaults = [
    option.default?.toString() ?? option.unset,
    ...(option.defaultsWhen ?? []).map(({ when, value }) => `${value.toString()} with ${where(when)}`),
  ].filter(Boolean);
  const isSeveral = option.kind === 'list' || (option.kind === 'choices' && !option.variadic);
  return [
    option.description ?? `${option.title}.`,
    'choices' in option && `${expectedOf(option).replace(/^./, (first) => first.toUpperCase())}.`,
    isSeveral && 'Put commas between them.',
    option.when && `For ${where(option.when)}.`,
    option.kind !== 'switch' && defaults.length > 0 && `Default: ${defaults.join('; ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeChoices(option: Options[string]): string | undefined {
  const choices = wordsOf(option);
  if (!choices.some(({ id, title, description }) => description ?? title.toLowerCase() !== id))
    return undefined;
  const width = Math.max(...choices.map(({ id }) => id.length)) + 2;
  const lines = choices.map(({ id, title, description }) => `  ${id.padEnd(width)}${description ?? title}`);
  return `\n--${option.flag}:\n${lines.join('\n')}`;
}
