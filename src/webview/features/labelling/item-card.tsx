import { raggedRow } from '../../../numeric/ragged';
import { playing } from '../../sound/player';
import { SoundFailure } from '../../sound/sound-failure';
import { column, contours, hasContours, rowName } from '../../state/corpus';
import { noteColumn } from '../../state/label-columns';
import { applyLabel, replay, skip, toggleUnsure, unsureColumn } from '../../state/labelling';
import { colorOfLabel, labels } from '../../state/labels';
import { suggestion } from '../../state/proposals';
import { focus, queue, targets } from '../../state/targets';
import { Button, Icon } from '../../ui/button';
import { ContourChart } from '../../ui/contour-chart';
import { percent } from '../../ui/format';
import { LabelChip } from '../../ui/label-chip';
import { editNote } from './note-dialog';

export function ItemCard() {
  const row = focus.value;
  if (row === undefined) return <NothingSelected />;
  const label = labels.value[row];
  const isPlaying = playing.value?.row === row;
  const info = column('info')[row];
  return (
    <section class="item-card" aria-label="Selected contour" data-playing={isPlaying}>
      <div class="row">
        <strong class="name path" title={rowName(row)}>
          <bdi>{rowName(row)}</bdi>
        </strong>
        <Button icon={isPlaying ? 'unmute' : 'play'} title="Play" shortcut="Space" onClick={replay} />
      </div>
      <div class="row">
        <div class="name muted info" title={info}>
          {targets.value.length === 0 ? (
            <>
              <Icon name="filter" /> Filtered out: keys pass it by
            </>
          ) : (
            info
          )}
        </div>
        <Button
          icon="question"
          title="Unsure"
          shortcut="U"
          pressed={column(unsureColumn.value)[row] !== ''}
          onClick={toggleUnsure}
        />
        <Button
          icon="comment"
          title="Note"
          shortcut="C"
          pressed={column(noteColumn)[row] !== ''}
          onClick={editNote}
        />
      </div>
      {hasContours.value && (
        <ContourChart
          label={`Pitch of ${rowName(row)}`}
          curves={[{ values: raggedRow(contours.value, row), color: colorOfLabel(label) }]}
        />
      )}
      <div class="current-label">
        <LabelOrSuggestion row={row} />
      </div>
    </section>
  );
}

/** What is only sometimes there, and so goes below the labels. */
export function ItemRemarks({ row }: { row: number }) {
  const note = column(noteColumn)[row];
  return (
    <>
      <SoundFailure rows={[row]} />
      {note && (
        <p class="note">
          <Icon name="comment" /> {note}
        </p>
      )}
    </>
  );
}

function LabelOrSuggestion({ row }: { row: number }) {
  const proposal = suggestion.value;
  if (!proposal) return <LabelChip label={labels.value[row]} />;
  return (
    <button
      type="button"
      class="suggestion"
      title={`Suggested by ${proposal.source}. Click to accept.`}
      onClick={() => applyLabel(proposal.label)}
    >
      <span>
        <LabelChip label={proposal.label} />?
      </span>
      <span class="muted">{percent(proposal.confidence)}</span>
      {!queue.value?.accept && <kbd aria-hidden="true">Enter</kbd>}
    </button>
  );
}

function NothingSelected() {
  return (
    <section class="item-card empty" aria-label="Selected contour">
      <p>Click a {hasContours.value ? 'contour' : 'row'} to hear it.</p>
      <p class="muted">Number keys label it. Shift-{hasContours.value ? 'drag' : 'click'} picks many.</p>
      <Button shortcut="N" onClick={skip}>
        Next unlabelled
      </Button>
    </section>
  );
}
