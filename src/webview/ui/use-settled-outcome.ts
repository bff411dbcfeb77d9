import { useRef } from 'preact/hooks';
import type { RequestContext } from '../../protocol/requests';
import { useOutcome, type Outcome } from './status';

const typingPauseMs = 150;

/** For what follows a form's values. The last result stays until the next comes, so that nothing flickers. */
export function useSettledOutcome<Value>(
  work: (context: RequestContext) => Promise<Value>,
  input: object,
): Outcome<Value> {
  const settled = useRef<Outcome<Value>>({ progress: 0 });
  const outcome = useOutcome(
    async (context) => {
      if (settled.current.progress === undefined)
        await new Promise((resolve) => setTimeout(resolve, typingPauseMs));
      return work(context);
    },
    [JSON.stringify(input)],
  );
  if (outcome.progress === undefined) settled.current = outcome;
  return settled.current;
}
