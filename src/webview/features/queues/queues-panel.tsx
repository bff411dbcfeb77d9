import { contributions } from '../../feature';
import { attempt } from '../../state/notices';

export function QueuesPanel() {
  return (
    <>
      <ul class="offers">
        {contributions('queues')
          .flatMap((offers) => offers())
          .map(({ title, description, start }) => (
            <li key={title}>
              <button type="button" class="list-button" onClick={() => attempt(start)}>
                <strong>{title}</strong>
                <small>{description}</small>
              </button>
            </li>
          ))}
      </ul>
      {contributions('QueuesSection').map((Section) => (
        <Section />
      ))}
    </>
  );
}
