/** In the `key` column of labels.csv: this label has no key, and is not to be given one. */
export const noKey = 'none';

export const digitKeys = [...'123456789'];

/** The key and colour that a label was shown with while labels.csv gave it the key `listed`. */
export interface GivenStyle {
  label: string;
  listed: string;
  key: string;
  color: string;
}

/** The key that a cell of labels.csv asks for, or the empty string. */
export function keyIn(cell: string): string {
  // pandas writes 1.0 in a column that has an empty cell.
  const key = cell.toLowerCase().replace(/^(\d)[.,]0$/, '$1');
  return key === noKey ? '' : key;
}

/**
 * A key for each label, or the empty string. The hand learns keys, so one that was given never changes
 * because labels came or went, or because someone else changed labels.csv. `given` has the newest last.
 */
export function assignKeys(
  labels: readonly { label: string; listed: string; count: number }[],
  given: readonly GivenStyle[],
): Map<string, string> {
  const keys = new Map<string, string>();
  const taken = new Set<string>();
  function claim(label: string, key: string): void {
    if (keys.has(label) || taken.has(key)) return;
    keys.set(label, key);
    if (key !== '') taken.add(key);
  }
  const listedFor = new Map(labels.map(({ label, listed }) => [label, listed]));
  const lastKeys = new Map(given.map(({ label, key }) => [label, key]));
  const waiting = () => labels.filter(({ label }) => !keys.has(label));

  for (const { label, listed, key } of given.toReversed())
    if (listedFor.get(label) === listed) claim(label, key);

  for (const { label } of waiting()) if (lastKeys.get(label)) claim(label, lastKeys.get(label) ?? '');
  for (const { label, listed } of waiting()) if (listed !== '') claim(label, keyIn(listed));
  for (const { label } of waiting()) if (lastKeys.has(label)) claim(label, lastKeys.get(label) ?? '');

  // The key of a label that is gone waits for it, since an undo or a checkout may bring it back.
  const reserved = new Set(lastKeys.values());
  const free = digitKeys.filter((key) => !taken.has(key) && !reserved.has(key));
  const commonest = new Set(
    waiting()
      .sort((a, b) => b.count - a.count)
      .slice(0, free.length),
  );
  for (const entry of waiting()) claim(entry.label, (commonest.has(entry) && free.shift()) || '');
  return keys;
}
