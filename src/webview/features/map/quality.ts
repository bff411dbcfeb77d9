import { computed, effect, signal } from '@preact/signals';
import { countLabelledRows, labelAgreement } from '../../../analyses/map/agreement';
import type { Positions } from '../../../corpus/maps/files';
import { shareInterval, shownInterval } from '../../../learn/evaluation/intervals';
import type { JobOutput } from '../../../runtime/catalog';
import { runMapJob } from '../../host/jobs';
import { rowCount } from '../../state/corpus';
import { labels } from '../../state/labels';
import { activeTab, isMakingMap, positionsByMap } from '../../state/maps';
import { counted, percent } from '../../ui/format';

export interface Quality {
  preserved?: number;
  agreement?: number;
  /** How many rows each is from. */
  comparedRows: number;
  labelledRows: number;
}

/** Maps are measured only in a pause, and not while another is computed, which matters more. */
const pauseMs = 500;
const quickRows = 5000;

/** Undefined for a map that could not be measured. */
const measures = signal<ReadonlyMap<Positions, JobOutput<'map.measureMap'> | undefined>>(new Map());

const qualityByMap = computed(() => {
  const cells = labels.value;
  const entries = Array.from(positionsByMap.value, ([name, positions]): [string, Quality | undefined] => {
    const measure = measures.value.get(positions);
    return [
      name,
      measure && {
        preserved: measure.preserved,
        agreement: labelAgreement(measure.neighbours, (row) => cells[row]),
        comparedRows: measure.comparedRows,
        labelledRows: countLabelledRows(measure.neighbours, (row) => cells[row]),
      },
    ];
  });
  return new Map(entries);
});

export function qualityOf(name: string): Quality | undefined {
  return qualityByMap.value.get(name);
}

export function summariseQuality({ preserved, agreement }: Quality): string {
  return [
    preserved !== undefined && `${percent(preserved)} kept`,
    agreement !== undefined && `${percent(agreement)} agree`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function describeQuality({ preserved, agreement, comparedRows, labelledRows }: Quality): string {
  // A row's ten neighbours are far from independent, so each row counts as one trial.
  const basis = (share: number, rows: number): string =>
    `${counted(rows, 'row')}, 95% interval: ${shownInterval(shareInterval(share, rows), percent)}`;
  return [
    preserved !== undefined &&
      `Of the ten contours most like a row, ${percent(preserved)} are kept among its ten nearest on this map (${basis(preserved, comparedRows)}).`,
    agreement !== undefined &&
      `Of a labelled row's labelled neighbours, ${percent(agreement)} agree with its label (${basis(agreement, labelledRows)}).`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function measureMaps(): void {
  const isBusy = signal(false);
  effect(() => {
    if (isBusy.value || isMakingMap.value) return;
    const waiting = [...positionsByMap.value].filter(([, positions]) => !measures.value.has(positions));
    const next = waiting.find(([name]) => name === activeTab.value?.name) ?? waiting.at(0);
    if (!next) return;
    const timer = setTimeout(() => {
      isBusy.value = true;
      void measure(...next).finally(() => (isBusy.value = false));
    }, pauseMs);
    return () => clearTimeout(timer);
  });
}

async function measure(name: string, positions: Positions): Promise<void> {
  // The host logs a failure, and the tab then goes without figures.
  const result = await runMapJob('map.measureMap', name, {}, { quick: rowCount.value <= quickRows }).catch(
    () => undefined,
  );
  const current = new Set(positionsByMap.value.values());
  measures.value = new Map(
    [...measures.value, [positions, result] as const].filter(([shown]) => current.has(shown)),
  );
}
