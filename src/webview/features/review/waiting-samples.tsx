import { batch, computed, effect, untracked } from '@preact/signals';
import { labelOf } from '../../../corpus/labels/labels';
import { orderColumnOf, sampledOpinions, sampledRows } from '../../../corpus/raters/sample-order';
import { labelBlind } from '../../state/blind';
import { column, columnNames, corpus } from '../../state/corpus';
import type { Panel } from '../../state/page-state';
import { closePanel, isOpen, openPanel, openPanels } from '../../state/panels';
import { preference } from '../../state/preferences';
import { Button } from '../../ui/button';

/** The second opinions whose sample is not finished. */
const waiting = computed(() =>
  sampledOpinions(columnNames.value)
    .map(({ opinion }) => opinion)
    .filter((opinion) => progressOf(opinion).left > 0),
);
const seen = preference<string[]>('seenSamples', []);
const isAsking = computed(
  () => corpus.value?.readOnly === false && waiting.value.some((opinion) => !seen.value.includes(opinion)),
);

const question: Panel = { title: 'Second opinion', place: 'cover', Content: Question };

export function noteSeen(opinions: string[]): void {
  seen.value = [...new Set([...seen.value, ...opinions])];
}

/** One glance at the coloured map would spoil a blind opinion, so a new sample is offered before it. */
export function startAskingFirst(): void {
  effect(() => {
    if (!isAsking.value) return;
    untracked(() => openPanels.value.cover ?? openPanel(question));
    return () => void (isOpen(question) && closePanel('cover'));
  });
}

function Question() {
  const answer = (opinion: string): void =>
    batch(() => {
      noteSeen(waiting.value);
      labelBlind(opinion);
    });
  return (
    <main class="page stack">
      <h1>This corpus asks for a second opinion</h1>
      <p>If it is yours to give, label it before you see the map, which shows the first labels.</p>
      {waiting.value.map((opinion) => (
        <div class="row" key={opinion}>
          <SampleProgress opinion={opinion} />
          <Button primary icon="eye-closed" onClick={() => answer(opinion)}>
            Label blind
          </Button>
        </div>
      ))}
      <div class="row">
        <span class="name">It is for someone else</span>
        <Button icon="eye" onClick={() => answer('')}>
          Show the map
        </Button>
      </div>
    </main>
  );
}

export function SampleBanner() {
  return waiting.value.map((opinion) => (
    <div class="banner" key={opinion}>
      <SampleProgress opinion={opinion} />
      <Button icon="eye-closed" onClick={() => labelBlind(opinion)}>
        Label blind
      </Button>
    </div>
  ));
}

export function SampleProgress({ opinion }: { opinion: string }) {
  const { size, left } = progressOf(opinion);
  return (
    <span class="name">
      Second opinion <strong>{opinion}</strong>: {size - left} of {size} labelled
    </span>
  );
}

function progressOf(opinion: string): { size: number; left: number } {
  const [rows, cells] = [sampledRows(column(orderColumnOf(opinion))), column(opinion)];
  return { size: rows.length, left: rows.filter((row) => labelOf(cells[row]) === '').length };
}
