import type { Feature } from '../../feature';
import { hasContours } from '../../state/corpus';
import type { Panel } from '../../state/page-state';
import { togglePanel } from '../../state/panels';
import { RowCells } from './row-cells';
import { TablePanel } from './table-panel';
import './table.css';

const tablePanel: Panel = { title: 'Table', place: 'bottom', Content: TablePanel };

export const feature: Feature = {
  tool: { icon: 'table', panel: tablePanel, isOffered: () => hasContours.value },
  commands: { table: () => hasContours.value && togglePanel(tablePanel) },
  ItemDetails: RowCells,
};
