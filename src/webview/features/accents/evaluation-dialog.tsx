import type { ToneEvaluation } from '../../../analyses/accents/evaluate';
import type { Split, ToneMethod } from '../../../analyses/accents/settings';
import { shownInterval } from '../../../learn/evaluation/intervals';
import { runCorpusJob } from '../../host/jobs';
import { ConfusionMatrix } from '../../ui/confusion-matrix';
import { Dialog } from '../../ui/dialog';
import { percent } from '../../ui/format';
import { Awaited, useOutcome } from '../../ui/status';

const featuresShown = 6;
const twoPlaces = (value: number): string => value.toFixed(2);
const headings = ['Tested', 'Right (95% interval)', 'Commonest label', 'Macro F1'];

export function EvaluationDialog({ method, split }: { method: ToneMethod; split: Split }) {
  const outcome = useOutcome(
    (context) => runCorpusJob('accents.evaluateTones', { method, split }, context),
    [],
  );
  return (
    <Dialog title={`Tested on ${split}s that the model did not see`} wide>
      <Awaited outcome={outcome}>
        {({ kinds }) => kinds.map((one) => <Report key={one.kind} {...one} />)}
      </Awaited>
    </Dialog>
  );
}

function Report({ kind, syllables, stressed, words, importances }: ToneEvaluation) {
  const units = Object.entries({ Syllables: syllables, 'Stressed syllables': stressed, Words: words });
  const features = importances
    .slice(0, featuresShown)
    .map(({ feature, share }) => `${feature} (${percent(share)})`);
  return (
    <section class="stack">
      <h3>{kind === 'accent' ? 'Accents' : 'Boundaries'}</h3>
      <table>
        <thead>
          <tr>
            <th scope="col">Unit</th>
            {headings.map((heading) => (
              <th key={heading} scope="col" class="number">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {units.map(
            ([unit, scores]) =>
              scores && (
                <tr key={unit}>
                  <th scope="row">{unit}</th>
                  <td class="number">{scores.count}</td>
                  <td class="number">
                    {percent(scores.accuracy)} ({shownInterval(scores.intervals.accuracy, percent)})
                  </td>
                  <td class="number">{percent(scores.baseline)}</td>
                  <td class="number">
                    {twoPlaces(scores.macroF1)} ({shownInterval(scores.intervals.macroF1, twoPlaces)})
                  </td>
                </tr>
              ),
          )}
        </tbody>
      </table>
      <ConfusionMatrix
        labels={syllables.labels}
        counts={syllables.confusion}
        rowTitle="Label"
        columnTitle="Predicted"
      />
      <p class="muted">Most telling: {features.join('; ')}.</p>
    </section>
  );
}
