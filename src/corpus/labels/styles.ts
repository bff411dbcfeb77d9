import { color as parseColor } from 'd3-color';
import { interpolateSinebow } from 'd3-scale-chromatic';
import { definitionsFor } from './columns';
import type { LabelDefinition } from './label-set';

export const unlabelledColor = '#8c8c8c';

/** Okabe and Ito's colours for colour-blind readers, then Paul Tol's. Each shows on white and on black. */
const palette =
  '#0072b2 #e69f00 #009e73 #cc79a7 #d55e00 #56b4e9 #bbaa22 #aa4499 #44aa99 #cc6677 #7766dd #99aa55'.split(
    ' ',
  );

/**
 * The labels of a column as they are shown: those of labels.csv in its order, then any others in use,
 * by name. Each has a `#rrggbb` colour, and a number key while those last.
 */
export function labelStyles(
  definitions: readonly LabelDefinition[],
  column: string,
  inUse: Iterable<string>,
): LabelDefinition[] {
  const styles = new Map<string, LabelDefinition>();
  for (const definition of definitionsFor(definitions, column)) {
    if (styles.has(definition.label)) continue;
    styles.set(definition.label, { ...definition, color: parseColor(definition.color)?.formatHex() ?? '' });
  }
  const others = [...new Set(inUse)].filter((label) => label !== '' && !styles.has(label));
  for (const label of others.sort(new Intl.Collator('en', { numeric: true }).compare)) {
    styles.set(label, { label, color: '', key: '', description: '', column });
  }

  const all = [...styles.values()];
  const freeColors = palette.filter((color) => all.every((style) => style.color !== color));
  const freeKeys = [...'123456789'].filter((key) => all.every((style) => style.key !== key));
  all.forEach((style, index) => {
    style.color ||= freeColors.shift() ?? spreadColor(index);
    style.key ||= freeKeys.shift() ?? '';
  });
  return all;
}

/** Steps of the golden ratio keep any number of hues apart. */
function spreadColor(index: number): string {
  return (
    parseColor(interpolateSinebow((index * 0.618034) % 1))
      ?.darker(0.5)
      .formatHex() ?? unlabelledColor
  );
}
