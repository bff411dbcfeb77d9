import { InputError, isInputError } from '../base/errors';
import { parseDecimal, roundTo } from './numbers';

const gap = /^(nan|np\.nan|null|none|na|na_real_|<na>|n\/a|--|--undefined--)$/i;
const wrapper = /^(?:(?:np\.|numpy\.)?array\(\s*\[(.*)\][^\]]*\)|\[(.*)\]|c?\((.*)\)|\{(.*)\})$/s;
const plainJson = /^\[[\d\s,.eE+nul-]*\]$/;

/**
 * Reads a list as JSON, Python, NumPy or R write it, or bare. Gaps become NaN. Throws an `InputError`
 * whose message continues a sentence about the cell.
 */
export function parseNumberList(cell: string): number[] {
  // "[80,5, 90,1]" is valid JSON too, but has decimal commas.
  if (plainJson.test(cell) && (cell.includes('.') || !/,\d/.test(cell))) {
    try {
      return (JSON.parse(cell) as (number | null)[]).map((value) => value ?? NaN);
    } catch {
      // NumPy's "[1. 2.]" has the same characters.
    }
  }
  return splitItems(unwrap(cell.trim())).map(parseItem);
}

/** The same for every spelling of a list. A cell that is no list stands for itself. */
export function listMeaning(cell: string): string {
  try {
    return parseNumberList(cell).join(' ');
  } catch (error) {
    if (isInputError(error)) return cell;
    throw error;
  }
}

/** JSON, with null for gaps. */
export function formatNumberList(values: ArrayLike<number>, decimals: number): string {
  const rounded: number[] = [];
  for (let at = 0; at < values.length; at++) rounded.push(roundTo(values[at], decimals));
  return JSON.stringify(rounded).replaceAll(',', ', ');
}

function unwrap(cell: string): string {
  if (/\.\.\.|…/.test(cell)) {
    throw new InputError('was cut short with "...", as NumPy prints long arrays. Save it with .tolist().');
  }
  const inner = wrapper
    .exec(cell)
    ?.slice(1)
    .find((group) => group !== undefined);
  if (inner === undefined && (gap.test(cell) || cell === 'numeric(0)')) return '';
  return (inner ?? cell).replace(/(?:np|numpy)\.(?:float|int)\d*\(([^()]*)\)/g, '$1').trim();
}

function splitItems(list: string): string[] {
  if (list === '') return [];
  const bySpaces = list.split(/[,;]?\s+|;/);
  const hasDecimalCommas =
    !list.includes('.') && bySpaces.length > 1 && bySpaces.every((item) => /^[^,]+(,\d+)?$/.test(item));
  return hasDecimalCommas
    ? bySpaces
    : list
        .replace(/\s+/g, ' ')
        .replace(/,$/, '')
        .split(/ ?[,;] ?| /);
}

function parseItem(item: string): number {
  const bare = item.replace(/^(['"])(.*)\1$/, '$2');
  if (gap.test(bare)) return NaN;
  const value = parseDecimal(bare.replace(/(?<=\d)L$/, ''), ';');
  if (Number.isNaN(value)) throw new InputError(`holds "${item.slice(0, 30)}", which is not a number.`);
  return value;
}
