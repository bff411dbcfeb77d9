// Finds the columns that hold one point each, by their names.
import { ascending, groups, pairs } from 'd3-array';
import { foldName } from '../../../formats/fold-name';

/** Columns whose names differ only in a number, in its order. */
export interface Series {
  /** What the names share, in lower case and with spaces between its words. */
  stem: string;
  columns: number[];
  /** Where each column lies in time. */
  places: number[];
}

const fewestPoints = 3;
/** The last number of a name, and a mark before it that may be a sign: R spells -20 as ".20". */
const numberedName = /^(.*?)([-−+.]|(?<![a-z])(?:m|minus|neg)|)(\d+(?:[.,p]\d+)?)(\D*)$/;
const positionWords = [
  /^(start|onset|on|begin|beg|initial)$/,
  /^(mid|middle|midpoint|cent(er|re)|medial)$/,
  /^(end|offset|off|final)$/,
];

export function findSeries(names: readonly string[]): Series[] {
  const numbered = names.flatMap((name, column) => {
    // The zero of "f0" is no point's number.
    const match = numberedName.exec(foldName(name.slice(0, 100)).replace(/f0/g, 'pitch'));
    if (!match) return [];
    const [, before, mark, digits, after] = match;
    const size = Number(digits.replace(/[,p]/, '.'));
    return {
      column,
      stem: wordsOf(`${before} ${after}`).join(' '),
      mark,
      size,
      digits,
      isSetOff: /(^|[_ ])$/.test(before),
    };
  });
  const series = groups(numbered, ({ stem }) => stem).map(([stem, members]) => {
    const falls = members[0].size > (members[1]?.size ?? Infinity);
    // In "f0-1, f0-2" and "f0.1, f0.2" the mark only joins the number to the name.
    const joins = members.every(({ mark }) => mark === members[0].mark) && !falls;
    const firstUnmarked = members.findIndex(({ mark }) => mark === '');
    const placed = members.map(({ column, mark, size, digits, isSetOff }, index) => {
      if (mark === '' || mark === '+' || (joins && (mark === '.' || !isSetOff)))
        return { column, place: size };
      // After a point with no mark, ".5" is a half.
      const isFraction = mark === '.' && firstUnmarked >= 0 && index > firstUnmarked;
      return { column, place: isFraction ? Number(`0.${digits}`) : -size };
    });
    placed.sort((a, b) => a.place - b.place);
    return {
      stem,
      columns: placed.map(({ column }) => column),
      places: placesOf(placed.map(({ place }) => place)),
    };
  });
  const named = namedPositions(names).map((own) => withInnerPoints(own, series));
  const rest = series.filter(({ columns }) => !named.some((own) => own.columns.includes(columns[0])));
  return [...rest, ...named].filter(({ columns }) => columns.length >= fewestPoints);
}

/** Numbered columns that stand between a start and an end, as in `f0_onset`, `f0_25`, `f0_mid`, `f0_75`, `f0_offset`. */
function withInnerPoints(named: Series, numbered: Series[]): Series {
  const [first, last] = [named.columns[0], named.columns[named.columns.length - 1]];
  const inner = numbered.find(
    ({ stem, columns }) =>
      stem.replace(/ (q|p|pct|percent)$/, '') === named.stem &&
      columns.every((column) => first < column && column < last),
  );
  if (!inner) return named;
  const columns = [...named.columns, ...inner.columns].sort(ascending);
  // Numbers that are shares of the stretch give times. A count gives only an order.
  const most = Math.max(...inner.places);
  const whole = most < 1 ? 1 : most < 100 && most > 2 * columns.length ? 100 : NaN;
  const places = columns.map((column) =>
    inner.columns.includes(column)
      ? inner.places[inner.columns.indexOf(column)]
      : (whole * named.places[named.columns.indexOf(column)]) / (positionWords.length - 1),
  );
  const series = { stem: named.stem, columns, places };
  return hasRepeats(series) ? { ...series, places: [...columns.keys()] } : series;
}

/** A few columns picked from a count, such as 1, 2 and 10, give an order and no times. */
function placesOf(numbers: number[]): number[] {
  const isSparseCount = numbers[0] === 1 && numbers[1] === 2 && (numbers.at(-1) ?? 0) > 2 * numbers.length;
  return isSparseCount ? [...numbers.keys()] : numbers;
}

/** Such as `f0_start`, `f0_mid` and `f0_end`. */
function namedPositions(names: readonly string[]): Series[] {
  const placed = names.flatMap((name, column) => {
    const words = wordsOf(name);
    const place = positionWords.findIndex((pattern) => words.some((word) => pattern.test(word)));
    if (place < 0) return [];
    return { column, place, stem: words.filter((word) => !positionWords[place].test(word)).join(' ') };
  });
  return groups(placed, ({ stem }) => stem).flatMap(([stem, members]) => {
    members.sort((a, b) => a.place - b.place);
    if (stem === '') return [];
    return { stem, columns: members.map(({ column }) => column), places: members.map(({ place }) => place) };
  });
}

export function hasRepeats({ places }: Series): boolean {
  return pairs(places).some(([a, b]) => !(a < b));
}

/** "meanF0 (Hz)" gives mean, pitch and hz. */
export function wordsOf(name: string): string[] {
  return (
    foldName(name.slice(0, 100).replace(/([a-z])([A-Z])/g, '$1 $2'))
      .replace(/f0/g, ' pitch ')
      .match(/[\p{L}\d]+/gu) ?? []
  );
}
