import { color as parseColor } from 'd3-color';
import { distinctColors } from './colors';
import { definitionsFor } from './columns';
import { assignKeys, type GivenStyle } from './keys';
import type { LabelDefinition } from './definition';

/** A label as it is shown, with a `#rrggbb` colour and the key that it has. */
export interface LabelStyle extends LabelDefinition {
  /** Its row of labels.csv, if it has one. */
  listed?: LabelDefinition;
}

/** A column of words has too many values to keep a colour for each. */
const mostRemembered = 200;

export const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The labels of a column: those of labels.csv in its order, then any others in use, by name. */
export function labelStyles(
  definitions: readonly LabelDefinition[],
  column: string,
  counts: ReadonlyMap<string, number>,
  given: readonly GivenStyle[] = [],
): LabelStyle[] {
  const styles = new Map<string, LabelStyle>();
  for (const listed of definitionsFor(definitions, column)) {
    if (styles.has(listed.label)) continue;
    styles.set(listed.label, { ...listed, color: parseColor(listed.color)?.formatHex() ?? '', listed });
  }
  for (const label of [...counts.keys()].filter((label) => !styles.has(label)).sort(byName))
    styles.set(label, { label, color: '', key: '', description: '', column });

  const all = [...styles.values()];
  const keys = assignKeys(
    all.map(({ label, key }) => ({ label, listed: key, count: counts.get(label) ?? 0 })),
    given,
  );
  const lastColors = new Map(given.map(({ label, color }) => [label, color]));
  for (const style of all) {
    style.key = keys.get(style.label) ?? '';
    style.color ||= lastColors.get(style.label) ?? '';
  }
  const plain = all.filter(({ color }) => color === '');
  const inUse = [...all.map(({ color }) => color).filter(Boolean), ...lastColors.values()];
  distinctColors(plain.length, inUse).forEach((color, index) => (plain[index].color = color));
  return all;
}

/** `given` with these styles as its newest. The same list if it had them already. */
export function withGivenStyles(
  given: readonly GivenStyle[],
  styles: readonly LabelStyle[],
): readonly GivenStyle[] {
  const newest = new Map(given.map((entry) => [entry.label, entry]));
  const added = styles
    .filter(({ key }, index) => key !== '' || index < mostRemembered)
    .map(({ label, listed, key, color }): GivenStyle => {
      // A colour from labels.csv needs no remembering, and must not outlast an undo.
      const own = listed?.color && newest.has(label) ? (newest.get(label)?.color ?? color) : color;
      return { label, listed: listed?.key ?? '', key, color: own };
    })
    .filter(
      ({ label, listed, key }) => newest.get(label)?.listed !== listed || newest.get(label)?.key !== key,
    );
  if (added.length === 0) return given;
  const isOutdated = (old: GivenStyle): boolean =>
    added.some(({ label, listed }) => label === old.label && listed === old.listed);
  return [...given.filter((old) => !isOutdated(old)), ...added];
}
