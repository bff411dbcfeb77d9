import type { Feature } from '../../feature';
import { tool, zoomBy, zoomToFit } from '../../map/gestures';
import { endSpreadsInTime, toggleSpread } from '../../map/spread-action';
import { activeTab, stepThroughMaps } from '../../state/maps';
import { decodeEmptySpots } from './decoder';
import { editMap } from './edit-map-dialog';
import { turnToFirstGoodMap } from './first-map';
import './map.css';
import { showNewMapDialog } from './new-map-dialog';
import { SelectionTools } from './selection-tools';
import { StaleBanner } from './stale-banner';
import { measureMaps } from './quality';

const zoomStep = 1.6;

export const feature: Feature = {
  commands: {
    newMap: () => showNewMapDialog(),
    editMap: () => editMap(activeTab.value),
    nextMap: () => stepThroughMaps(1),
    previousMap: () => stepThroughMaps(-1),
    fit: zoomToFit,
    zoomIn: () => zoomBy(zoomStep),
    zoomOut: () => zoomBy(1 / zoomStep),
    lasso: () => (tool.value = tool.value === 'lasso' ? 'pan' : 'lasso'),
    spread: toggleSpread,
  },
  SelectionTools,
  Banner: StaleBanner,
  start() {
    endSpreadsInTime();
    measureMaps();
    decodeEmptySpots();
    turnToFirstGoodMap();
  },
};
