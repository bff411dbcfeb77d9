import { computed } from '@preact/signals';
import { unlabelledColor } from '../../corpus/labels/colors';
import { keyIn, type GivenStyle } from '../../corpus/labels/keys';
import { labelStyles, withGivenStyles, type LabelStyle } from '../../corpus/labels/styles';
import { corpus, definitions, labelCountsIn, labelsIn, unreadable } from './corpus';
import { isSameColumn, ownerOf } from './label-columns';
import { preference } from './preferences';
import { unlessEqual } from './store';
import { labelColumn } from './targets';

/** By the column that owns the labels. */
const givenStyles = preference<Record<string, readonly GivenStyle[] | undefined>>('givenStyles', {});

/** For each row; empty if it is unlabelled. */
export const labels = computed(() => labelsIn(labelColumn.value));
export const labelCounts = computed(() => labelCountsIn(labelColumn.value));

/** With the labels of the column that owns them, so that a second opinion has the keys of the first. */
export function stylesOf(name: string): LabelStyle[] {
  const counts = labelCountsIn(name);
  const owner = ownerOf(name);
  const all = isSameColumn(owner, name) ? counts : new Map([...counts, ...labelCountsIn(owner)]);
  return labelStyles(definitions.value, owner, all, givenStyles.value[owner]);
}

let lastStyles: readonly LabelStyle[] = [];

export const styles = computed(() => (lastStyles = unlessEqual(lastStyles, stylesOf(labelColumn.value))));

const colors = computed(() => new Map(styles.value.map(({ label, color }) => [label, color])));

export function colorOfLabel(label: string): string {
  return colors.value.get(label) ?? unlabelledColor;
}

/** The labels to which labels.csv gives a key that they do not have here. */
export const displacedLabels = computed(() =>
  styles.value.filter(({ key, listed }) => {
    const wanted = keyIn(listed?.key ?? '');
    const holder = styles.value.find((other) => other.key === wanted);
    return wanted !== '' && wanted !== key && keyIn(holder?.listed?.key ?? '') !== wanted;
  }),
);

export function adoptListedKeys(): void {
  const owner = ownerOf(labelColumn.value);
  const keyed = styles.value.filter(({ listed }) => listed?.key);
  const isOverruled = ({ label, key }: GivenStyle): boolean =>
    keyed.some((style) => style.label === label || keyIn(style.listed?.key ?? '') === key);
  const kept = givenStyles.value[owner]?.filter((entry) => !isOverruled(entry));
  givenStyles.value = { ...givenStyles.value, [owner]: kept };
}

export function givenSoFar(): readonly GivenStyle[] {
  return givenStyles.value[ownerOf(labelColumn.value)] ?? [];
}

/** From now on these labels have these keys and colours. */
export function rememberStyles(shown: readonly LabelStyle[]): void {
  // An old version, or one without its labels.csv, would give out keys that the real one then had to keep.
  if (corpus.value?.readOnly !== false || unreadable.value) return;
  const owner = ownerOf(labelColumn.value);
  const before = givenSoFar();
  const after = withGivenStyles(before, shown);
  if (after !== before) givenStyles.value = { ...givenStyles.value, [owner]: after };
}
