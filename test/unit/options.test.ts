import { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { defineOptions, rememberedOf, settleOptions } from '../../src/base/options';
import { withFlags } from '../../src/cli/flags';
import { optionsShape } from '../../src/formats/options-schema';

const choices = (...ids: string[]) => ids.map((id) => ({ id, title: id }));

const options = defineOptions({
  method: { kind: 'choice', title: 'Method', flag: 'model', choices: choices('a', 'b', 'c'), default: 'a' },
  hiddenUnits: {
    kind: 'number',
    title: 'Hidden units',
    whole: true,
    min: 4,
    max: 64,
    default: 8,
    defaultsWhen: [{ when: { method: ['c'] }, value: 32 }],
    when: { method: ['b', 'c'] },
  },
  share: { kind: 'number', title: 'Share', min: 0, below: 1, conflicts: ['method'] },
  encoders: { kind: 'choices', title: 'Encoders', choices: choices('x', 'y') },
  presets: { kind: 'choices', title: 'Presets', choices: choices('p', 'q'), variadic: true },
  columns: { kind: 'list', title: 'Columns' },
  name: { kind: 'text', title: 'Name', once: true },
});

async function parse(line: string) {
  const command = new Command()
    .argument('<data>')
    .exitOverride()
    .configureOutput({ writeErr: () => undefined });
  let result;
  withFlags(command, options, async (_, settled, given) => void (result = { settled, given }));
  await command.parseAsync(['data.csv', ...line.split(' ')], { from: 'user' });
  return result;
}

describe('flags', () => {
  it('give values by their keys, with and without the defaults', async () => {
    expect(await parse('--model c --columns f0,dur')).toEqual({
      settled: { method: 'c', hiddenUnits: 32, columns: ['f0', 'dur'] },
      given: { method: 'c', columns: ['f0', 'dur'] },
    });
  });

  it('put several choices in the declared order, once each', async () => {
    const { given } = await parse('--encoders Y,x,y --presets q --presets p q');
    expect(given).toEqual({ encoders: ['x', 'y'], presets: ['p', 'q'] });
  });

  it.each([
    ['--hidden-units 4.5', 'Give a whole number from 4 to 64.'],
    ['--share 1', 'Give a number from 0 to under 1.'],
    ['--share=', 'Give a number from 0 to under 1.'],
    ['--model d', 'Give one of a, b, c.'],
    ['--encoders x,z', 'Give any of x, y.'],
    ['--share 0.5 --model a', 'cannot be used with'],
  ])('refuse %s', (line, message) => expect(parse(line)).rejects.toThrow(message));
});

it('an option that does not apply is left out, whatever its value', () => {
  expect(settleOptions(options, { hiddenUnits: 1000, stray: 1 })).toEqual({ method: 'a' });
});

it('a refusal names the field in the editor, and the flag on the command line', () => {
  expect(() => settleOptions(options, { method: 'b', hiddenUnits: 1000 })).toThrow(
    expect.objectContaining({
      message: '“Hidden units” must be a whole number from 4 to 64.',
      commandLine: '--hidden-units must be a whole number from 4 to 64.',
    }),
  );
});

it('a form remembers only what it can use again', () => {
  const last = { method: 'gone', share: 0.5, name: 'first', toString: 'x' };
  expect(rememberedOf(options, last)).toEqual({ share: 0.5 });
});

it('stored settings keep to the same bounds and defaults', () => {
  const schema = z.strictObject(optionsShape(options));
  expect(schema.parse({ share: 0 })).toEqual({ method: 'a', hiddenUnits: 8, share: 0 });
  for (const wrong of [{ share: 1 }, { hiddenUnits: 65 }, { encoders: ['z'] }])
    expect(schema.safeParse(wrong).success).toBe(false);
});
