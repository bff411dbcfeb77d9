import { completeSettings, suggestMapName, type MapSettings } from '../../analyses/map/settings';
import { editor } from '../host/connection';
import { chosenMap, tabs } from '../state/maps';

/** Starts a map and turns to it. */
export async function makeMap(
  settings: MapSettings,
  options: { name?: string; seed?: number; rows?: Uint32Array } = {},
): Promise<void> {
  const name =
    options.name ||
    suggestMapName(
      settings,
      tabs.value.map((tab) => tab.name),
    );
  chosenMap.value = await editor.newMap({ ...options, name, settings: completeSettings(settings) });
}
