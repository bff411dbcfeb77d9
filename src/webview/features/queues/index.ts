import type { Feature, QueueOffer } from '../../feature';
import { column } from '../../state/corpus';
import { noteColumn } from '../../state/label-columns';
import { unsureColumn } from '../../state/labelling';
import type { Panel } from '../../state/page-state';
import { togglePanel } from '../../state/panels';
import { startQueue } from '../../state/queue';
import { QueueBanner } from './queue-banner';
import { QueuesPanel } from './queues-panel';
import './queues.css';

const queuesPanel: Panel = { title: 'Queues', place: 'side', Content: QueuesPanel };

export const feature: Feature = {
  tool: { icon: 'checklist', panel: queuesPanel },
  commands: { queues: () => togglePanel(queuesPanel) },
  queues: markedQueues,
  Banner: QueueBanner,
};

function markedQueues(): QueueOffer[] {
  return [
    { title: 'Unsure', name: unsureColumn.value, description: 'The rows marked with U.' },
    { title: 'Notes', name: noteColumn, description: 'The rows that have a note.' },
  ].flatMap(({ title, name, description }) => {
    const cells = column(name);
    const rows = [...cells.keys()].filter((row) => cells[row] !== '');
    return rows.length > 0
      ? [{ title: `${title} (${rows.length})`, description, start: () => startQueue({ title, rows }) }]
      : [];
  });
}
