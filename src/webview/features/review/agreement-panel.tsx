import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { AgreementResult } from '../../../analyses/review/raters';
import type { Agreement } from '../../../corpus/compare/agreement';
import { shownFigure, shownKappa } from '../../../base/display-text';
import type { RaterChoice } from '../../../protocol/review';
import { column, generation } from '../../state/corpus';
import type { Panel } from '../../state/page-state';
import { showDialog } from '../../state/panels';
import { select } from '../../state/selection';
import { Button, Icon } from '../../ui/button';
import { ConfusionMatrix } from '../../ui/confusion-matrix';
import { binding, Select } from '../../ui/fields';
import { percent } from '../../ui/format';
import { LabelChip } from '../../ui/label-chip';
import { Awaited, useOutcome } from '../../ui/status';
import {
  addRater,
  addVersionAsRater,
  categoryColumns,
  chooseLikelyRaters,
  chosenRaters,
  removeRater,
} from './raters';
import { SettleDialog } from './settle-dialog';
import { reviewHost } from './state';

const mostLabelsShown = 40;

export const agreementPanel: Panel = { title: 'Agreement', place: 'bottom', Content: AgreementContent };

function AgreementContent() {
  useLayoutEffect(chooseLikelyRaters, []);
  const raters = chosenRaters.value;
  const unchosen = categoryColumns.value.filter((name) => raters.every((rater) => rater.name !== name));
  return (
    <>
      <div class="row wrap raters">
        {raters.map((rater) => (
          <span class="rater" key={rater.name}>
            {rater.name}
            <Button icon="close" title={`Leave out ${rater.name}`} onClick={() => removeRater(rater)} />
          </span>
        ))}
        <Select
          name="Add a column"
          bind={binding<string>('', (name) => addRater({ name, column: name }))}
          options={[{ id: '', title: 'Add a column…' }, ...unchosen]}
        />
        <Button onClick={addVersionAsRater}>Add a revision or file…</Button>
      </div>
      {raters.length < 2 ? (
        <p>Add a second rater: a column, or this column in another revision or file.</p>
      ) : (
        <Measured raters={[...raters]} />
      )}
    </>
  );
}

function Measured({ raters }: { raters: RaterChoice[] }) {
  const inputs = [
    chosenRaters.value,
    generation.value,
    ...raters.map((rater) => rater.version ?? column(rater.column)),
  ];
  const outcome = useOutcome((context) => reviewHost.agreement(raters, context), inputs);
  return (
    <Awaited outcome={outcome}>
      {(result) => (
        <div class="agreement">
          <Summary result={result} raters={raters} />
          {result.agreement.n > 0 && <Confusions agreement={result.agreement} />}
          {result.agreement.n > 0 && <ByLabel agreement={result.agreement} />}
        </div>
      )}
    </Awaited>
  );
}

function Summary({ result, raters }: { result: AgreementResult; raters: RaterChoice[] }) {
  const { agreement, disputes, similarLabels } = result;
  const figures = [
    ['Rows compared', agreement.n.toLocaleString('en')],
    ['Raw agreement', percent(agreement.observed ?? NaN)],
    ["Cohen's kappa", shownKappa(agreement)],
    ["Krippendorff's alpha", shownFigure(agreement.alpha)],
  ];
  return (
    <div class="stack agreement-summary">
      <dl>
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {similarLabels.map((labels) => (
        <p key={labels[0]}>
          <Icon name="warning" /> {labels.map((label) => `“${label}”`).join(' and ')} count as different
          labels.
        </p>
      ))}
      <div class="row wrap">
        <Button
          disabled={disputes.length === 0}
          onClick={() => showDialog(<SettleDialog way="ear" raters={raters} disputes={disputes} />)}
        >
          Adjudicate {disputes.length.toLocaleString('en')}…
        </Button>
        <Button onClick={() => showDialog(<SettleDialog way="vote" raters={raters} disputes={disputes} />)}>
          Majority vote…
        </Button>
      </div>
    </div>
  );
}

function Confusions({ agreement }: { agreement: Agreement }) {
  const titles = agreement.pairs.map(({ raters }) => raters.join(' and '));
  const shown = useSignal(titles[0]);
  const pair = agreement.pairs[titles.indexOf(shown.value)] ?? agreement.pairs[0];
  const labels = agreement.labels.slice(0, mostLabelsShown).map(({ label }) => label);
  const rowsAt = (down: number, across: number): number[] =>
    pair.confusion.find(({ first, second }) => first === labels[down] && second === labels[across])?.rows ??
    [];
  return (
    <div class="stack agreement-matrix">
      {titles.length > 1 && <Select name="Pair of raters" bind={shown} options={titles} />}
      {titles.length > 1 && <span>Kappa: {shownKappa(pair)}</span>}
      <ConfusionMatrix
        labels={labels}
        counts={labels.map((_, down) => labels.map((_, across) => rowsAt(down, across).length))}
        rowTitle={pair.raters[0]}
        columnTitle={pair.raters[1]}
        onPick={(down, across) => select(rowsAt(down, across))}
      />
      {agreement.labels.length > labels.length && (
        <small>Only the {labels.length} commonest labels are shown.</small>
      )}
    </div>
  );
}

function ByLabel({ agreement }: { agreement: Agreement }) {
  return (
    <table aria-label="Agreement by label">
      <thead>
        <tr>
          <th scope="col">Label</th>
          <th scope="col" title={agreement.raters.join(' / ')}>
            Uses
          </th>
          <th scope="col">Agreement</th>
          <th scope="col">Alpha</th>
        </tr>
      </thead>
      <tbody>
        {agreement.labels.slice(0, mostLabelsShown).map(({ label, counts, observed, alpha }) => (
          <tr key={label}>
            <th scope="row">
              <LabelChip label={label} />
            </th>
            <td class="number">{counts.join(' / ')}</td>
            <td class="number">{percent(observed)}</td>
            <td class="number">{shownFigure(alpha)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
