import { signal, useSignal } from '@preact/signals';
import { groups } from 'd3-array';
import { runCorpusJob } from '../../host/jobs';
import { coloring, proposedGroups, showGroups } from '../../state/coloring';
import { onSameRows } from '../../state/corpus';
import { withProgress } from '../../state/notices';
import { select } from '../../state/selection';
import { Button } from '../../ui/button';
import { NumberField } from '../../ui/fields';
import { Swatch } from '../../ui/label-chip';
import { Sparkline } from '../../ui/row-button';
import { shapes, typicalRows } from './likeness';

const examplesShown = 3;
const examples = signal(new Map<string, number[]>());

export async function proposeClusters(count?: number): Promise<void> {
  const [numbers, all] = await Promise.all([
    withProgress('Clustering', (context) =>
      onSameRows(runCorpusJob('map.proposeClusters', { count }, context)),
    ),
    shapes.value,
  ]);
  const names = Array.from(numbers, (number) => (number < 0 ? '' : `Cluster ${number + 1}`));
  examples.value = new Map(
    [...new Set(names)].map((name) => [name, typicalRows(all, examplesShown, (row) => names[row] === name)]),
  );
  showGroups(names);
}

/** Clusters are only colours on the map. Selecting one and labelling it is what writes anything. */
export function Clusters() {
  const count = useSignal(NaN);
  const names = proposedGroups.value ?? [];
  const clusters = groups(names.keys(), (row) => names[row]).filter(([name]) => name !== '');
  return (
    <section class="stack">
      <h3>Clusters</h3>
      <small>A start for a corpus with no labels: pick a cluster, listen through it, and label it.</small>
      <div class="row cluster-count">
        <NumberField label="How many" bind={count} min={2} max={40} step={1} placeholder="Work it out" />
        <Button onClick={() => proposeClusters(count.value || undefined)}>Propose</Button>
      </div>
      <div>
        {clusters
          .sort(([, a], [, b]) => b.length - a.length)
          .map(([name, rows]) => (
            <button
              key={name}
              type="button"
              class="list-button"
              aria-label={`${name}, ${rows.length} rows`}
              onClick={() => select(rows)}
            >
              <Swatch color={coloring.value.colorOf(rows[0])} />
              {examples.value.get(name)?.map((row) => (
                <Sparkline key={row} row={row} color={coloring.value.colorOf(row)} />
              ))}
              <span class="spacer number muted">{rows.length}</span>
            </button>
          ))}
      </div>
    </section>
  );
}
