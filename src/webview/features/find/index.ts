import type { Feature } from '../../feature';
import { passingRows } from '../../state/filter';
import type { Panel } from '../../state/page-state';
import { openPanel, togglePanel } from '../../state/panels';
import { select } from '../../state/selection';
import { proposeClusters } from './clusters';
import { FindPanel } from './find-panel';
import './find.css';
import { Neighbours, showNeighbours } from './neighbours';
import { ViewBanner } from './view-banner';

const panel: Panel = { title: 'Find', place: 'side', Content: FindPanel };

export const feature: Feature = {
  tool: { icon: 'search', panel },
  commands: {
    find: () => togglePanel(panel),
    neighbours: () => (showNeighbours.value = !showNeighbours.value),
    clusters: () => (openPanel(panel), proposeClusters()),
    selectAll: () => select(passingRows.value),
  },
  Banner: ViewBanner,
  ItemDetails: Neighbours,
};
