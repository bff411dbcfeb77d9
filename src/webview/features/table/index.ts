import type { Feature } from '../../feature';
import { togglePanel, type Panel } from '../../state/panels';
import { RowCells } from './row-cells';
import { TablePanel } from './table-panel';
import './table.css';

const tablePanel: Panel = { title: 'Table', place: 'bottom', Content: TablePanel };

export const table: Feature = {
  tool: { icon: 'table', panel: tablePanel },
  commands: { table: () => togglePanel(tablePanel) },
  ItemDetails: RowCells,
};
