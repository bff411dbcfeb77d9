import * as z from 'zod';
import { wordsOf, type Given, type Option, type Options, type Settled } from '../base/options';

/** The shape in which a job's options are stored, for `z.object` or `z.strictObject`. */
export function optionsShape<Declared extends Options>(options: Declared): Shape<Declared> {
  const entries = Object.entries(options).map(([key, option]) => {
    const schema = valueSchema(option);
    const stored = option.default === undefined ? schema.optional() : schema.default(option.default);
    return [key, stored.describe(describe(option))];
  });
  return Object.fromEntries(entries) as Shape<Declared>;
}

type Shape<Declared> = {
  [Key in keyof Declared & keyof Settled<Declared> & keyof Given<Declared>]: Declared[Key] extends {
    default: unknown;
  }
    ? z.ZodDefault<z.ZodType<NonNullable<Settled<Declared>[Key]>>>
    : z.ZodOptional<z.ZodType<NonNullable<Settled<Declared>[Key]>>>;
};

function describe(option: Option): string {
  const meanings = wordsOf(option).map(({ id, title }) => `"${id}": ${title}.`);
  return [
    option.description ?? `${option.title}.`,
    ...meanings,
    ...(option.kind === 'path' ? ['Its path is relative to this file.'] : []),
    ...(option.unset ? [`Default: ${option.unset}.`] : []),
  ].join(' ');
}

function valueSchema(option: Option): z.ZodType {
  switch (option.kind) {
    case 'switch':
      return z.boolean();
    case 'number': {
      const least = (option.whole ? z.int() : z.number()).min(option.min);
      if (option.below !== undefined) return least.lt(option.below);
      return option.max === undefined ? least : least.max(option.max);
    }
    case 'choice':
      return z.enum(option.choices.map(({ id }) => id));
    case 'choices':
      return z.array(z.enum(option.choices.map(({ id }) => id)));
    case 'list':
      return z.array(z.string());
    default:
      return option.default === undefined ? z.string() : z.string().min(1);
  }
}
