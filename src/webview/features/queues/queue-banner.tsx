import { back, skip } from '../../state/labelling';
import { closeQueue, decide, moveQueueTo, queueProgress } from '../../state/queue';
import { isAtQueueRow, queue, queueIndex } from '../../state/targets';
import { Button } from '../../ui/button';

export function QueueBanner() {
  if (!queue.value) return null;
  const { title, rows, explain, accept, reject } = queue.value;
  const index = queueIndex.value;
  const { place, count, hiddenCount } = queueProgress.value;
  return (
    <section class="banner queue" aria-label="Queue">
      <strong>{title}</strong>
      <span class="muted number">
        {place} of {count.toLocaleString('en')}
        {hiddenCount > 0 && `, and ${hiddenCount.toLocaleString('en')} filtered out`}
      </span>
      <span class="explanation">{isAtQueueRow.value && explain?.(rows[index], index)}</span>
      <span class="row wrap">
        {!isAtQueueRow.value && <Button onClick={() => moveQueueTo(index)}>Back to the queue</Button>}
        {isAtQueueRow.value && accept && (
          <Button primary shortcut="Enter" onClick={() => decide('accept')}>
            {accept.title}
          </Button>
        )}
        {isAtQueueRow.value && reject && (
          <Button shortcut="R" onClick={() => decide('reject')}>
            {reject.title}
          </Button>
        )}
        <Button icon="chevron-left" title="Back" shortcut="B" repeatable onClick={back} />
        <Button icon="chevron-right" title="Next" shortcut="N" repeatable onClick={skip} />
        <Button icon="close" title="Leave the queue" shortcut="Escape" onClick={closeQueue} />
      </span>
    </section>
  );
}
