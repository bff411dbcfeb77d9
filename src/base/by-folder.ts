/** What `import.meta.glob` found in the folders' index files, by folder: those in `order` first, then the others. */
export function byFolder<Export>(
  found: Record<string, Export>,
  order: readonly string[] = [],
): Map<string, Export> {
  const named = Object.entries(found).map(([path, value]) => [path.split('/').at(-2) ?? '', value] as const);
  const place = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return new Map(named.sort(([a], [b]) => place(a) - place(b)));
}
