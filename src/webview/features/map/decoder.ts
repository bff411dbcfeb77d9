import { computed, effect } from '@preact/signals';
import { contourAt } from '../../../analyses/map/decoded-grid';
import { runMapJob } from '../../host/jobs';
import { contourAtPlace } from '../../map/overlay';
import { activeTab } from '../../state/maps';
import { report } from '../../state/notices';

const decodableMap = computed(() =>
  activeTab.value?.recipe?.method === 'vae2d' ? activeTab.value.name : undefined,
);

export function decodeEmptySpots(): void {
  effect(() => {
    contourAtPlace.value = undefined;
    if (decodableMap.value === undefined) return;
    const cancel = new AbortController();
    runMapJob('map.decodeGrid', decodableMap.value, {}, { signal: cancel.signal }).then(
      (grid) => (contourAtPlace.value = grid && ((x, y) => contourAt(grid, x, y))),
      report,
    );
    return () => cancel.abort();
  });
}
