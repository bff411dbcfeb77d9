import { corpus } from '../../state/corpus';
import { TwoContours } from '../../ui/two-contours';
import { ChangeTitle } from './change-queue';
import { baseline, changes, type Change } from './state';

export function ChangeDetails({ row }: { row: number }) {
  const own = changes.value.filter((change) => change.row === row);
  if (own.length === 0) return null;
  return (
    <section class="stack" aria-label="Changes to this row">
      <span class="muted">Against {baseline.value.title}</span>
      {own.map((change) =>
        change.parts ? (
          <SpeechChange key={change.column} change={change} />
        ) : (
          <ChangeTitle key={change.column} change={change} />
        ),
      )}
    </section>
  );
}

function SpeechChange({ change: { row, parts = [] } }: { change: Change }) {
  const contour = parts.find(({ column }) => column === corpus.value?.contourColumn);
  return (
    <>
      {parts.map((part) => part.kind === 'text' && <ChangeTitle key={part.column} change={part} />)}
      {contour && <span>The contour changed; the old one is dashed.</span>}
      {contour && <TwoContours row={row} dashed={contour.old} label="The old and the new contour" />}
    </>
  );
}
