import type { Feature } from '../../feature';
import { showDialog } from '../../state/panels';
import { ExportDialog } from './export-dialog';

export const feature: Feature = {
  commands: { export: () => showDialog(<ExportDialog />) },
};
