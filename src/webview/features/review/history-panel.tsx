import { signal } from '@preact/signals';
import type { LabelChange } from '../../../runtime/label-history';
import { generation, rowName } from '../../state/corpus';
import { labels } from '../../state/labels';
import type { Panel } from '../../state/page-state';
import { focus, labelColumn } from '../../state/targets';
import { LabelChip } from '../../ui/label-chip';
import { Awaited, useOutcome } from '../../ui/status';
import { reviewHost } from './state';

/** Rises when there is a new commit. */
const historyVersion = signal(0);

export function refreshHistory(): void {
  historyVersion.value++;
}

export const historyPanel: Panel = {
  title: 'Label history',
  place: 'side',
  Content: () =>
    focus.value === undefined ? (
      <p>Select a contour to see who labelled it, and when.</p>
    ) : (
      <History row={focus.value} />
    ),
};

function History({ row }: { row: number }) {
  const column = labelColumn.value;
  const inputs = [row, column, generation.value, historyVersion.value];
  const outcome = useOutcome((context) => reviewHost.history({ row, column }, context), inputs);
  return (
    <>
      <strong class="history-title">{rowName(row)}</strong>
      <Awaited outcome={outcome}>
        {(commits) => (
          <ul class="history stack">
            {commits.at(0)?.new !== labels.value[row] && (
              <li>
                <LabelChip label={labels.value[row]} />
                <small>Not committed</small>
              </li>
            )}
            {commits.map((commit) => (
              <Entry key={commit.id} commit={commit} />
            ))}
          </ul>
        )}
      </Awaited>
    </>
  );
}

function Entry({ commit }: { commit: LabelChange }) {
  return (
    <li>
      {commit.new === undefined ? <span class="muted">Row removed</span> : <LabelChip label={commit.new} />}
      <span>
        {commit.author}, <time title={commit.date}>{commit.date.slice(0, 10)}</time>
      </span>
      <small>
        {commit.id.slice(0, 7)} {commit.subject}
      </small>
    </li>
  );
}
