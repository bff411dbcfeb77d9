import { InvalidArgumentError, Option } from 'commander';

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(text);
}

export function parseList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

export function seedOption(): Option {
  return new Option('--seed <number>', 'the same seed gives the same result').argParser(parseCount);
}
