import type { Preferences } from '../preferences';

const preferenceName = 'mapOrder';

/** The order of a corpus's tabs. A map that is new here goes last, and keeps its place from then on. */
export class MapOrder {
  constructor(private readonly preferences: Preferences) {}

  sorted<Tab extends { name: string }>(tabs: readonly Tab[]): Tab[] {
    const { names } = this;
    const order = [...new Set([...names, ...tabs.map(({ name }) => name)])];
    if (order.length > names.length) this.preferences.set(preferenceName, order);
    return tabs.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  }

  /** Without `to`, the map is gone. */
  rename(from: string, to?: string): void {
    const order = this.names.flatMap((name) => (name === from ? (to ?? []) : name === to ? [] : name));
    this.preferences.set(preferenceName, order);
  }

  private get names(): string[] {
    return (this.preferences.all[preferenceName] ?? []) as string[];
  }
}
