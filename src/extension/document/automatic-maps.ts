import { defaultMapSettings, titleOfMethod, type MapSettings } from '../../analyses/map/settings';
import type { Preferences } from '../preferences';

interface AutomaticMap {
  name: string;
  settings: MapSettings;
  seed: number;
}

const preferenceName = 'automaticMaps';
/** Colleagues get the same map, and so store the same files, which git merges. */
const sharedSeed = 1;

/**
 * The maps that a corpus gets when it has none. Only their seeds are remembered, and their places cached,
 * so that opening a file adds nothing to the repository.
 */
export class AutomaticMaps {
  constructor(private readonly preferences: Preferences) {}

  get all(): AutomaticMap[] {
    return (this.preferences.all[preferenceName] ?? []) as AutomaticMap[];
  }

  start(): void {
    const maps = (['pca', 'tsne'] as const).map((method): AutomaticMap => ({
      name: titleOfMethod(method),
      settings: { ...defaultMapSettings, method },
      seed: sharedSeed,
    }));
    this.preferences.set(preferenceName, maps);
  }

  forget(name: string): void {
    this.preferences.set(
      preferenceName,
      this.all.filter((map) => map.name !== name),
    );
  }
}
