// The models that were learnt in this tab, so that one can be tried first and saved later.
import { signal } from '@preact/signals';
import type { Trained } from '../../../analyses/classify/train';
import { InputError } from '../../../base/errors';
import type { QueueOffer } from '../../feature';
import { showDialog } from '../../state/panels';
import { saveModel, ScoreDialog } from './score-dialog';

/** The latest for each column, the newest last. */
const learnt = signal<readonly Trained[]>([]);

export function showLearnt(trained: Trained): void {
  const others = learnt.value.filter(({ assessment }) => assessment.target !== trained.assessment.target);
  learnt.value = [...others, trained];
  showDialog(<ScoreDialog {...trained} />);
}

export async function saveLastLearnt(): Promise<void> {
  const trained = learnt.value.at(-1);
  if (!trained)
    throw new InputError('No model has been learnt in this tab. Run "Learn This Column from Audio" first.');
  await saveModel(trained);
}

export function learntOffers(): QueueOffer[] {
  return learnt.value.map((trained) => ({
    title: `The model learnt for ${trained.assessment.target}`,
    description: 'See its score again, save it, or let it suggest.',
    start: () => showLearnt(trained),
  }));
}
