import { sum } from 'd3-array';
import { unlabelledColor } from '../../../corpus/labels/colors';
import { defaultLabelColumn } from '../../../corpus/labels/labels';
import type { LabelStyle } from '../../../corpus/labels/styles';
import { highlightedLabel, isColoredByLabel } from '../../state/coloring';
import { rowCount } from '../../state/corpus';
import { hiddenValues } from '../../state/filter';
import { toggleHidden } from '../../state/filtering';
import { displacedCommands } from '../../state/keys';
import { rowsWith } from '../../state/label-set';
import { clickLabel } from '../../state/labelling';
import { adoptListedKeys, displacedLabels, labelCounts, labels, styles } from '../../state/labels';
import { select } from '../../state/selection';
import { focus, labelColumn } from '../../state/targets';
import { Button } from '../../ui/button';
import { Swatch } from '../../ui/label-chip';
import { chooseLabelColumn } from './column-dialog';
import { editLabel } from './label-dialog';

const mostListed = 200;

/** The legend, and the buttons that label. */
export function LabelList() {
  const labelled = sum(labelCounts.value.values());
  return (
    <section class={isColoredByLabel.value ? 'label-list' : 'label-list uncoloured'} aria-label="Labels">
      <div class="row">
        <h2 class="name">
          {labelColumn.value === defaultLabelColumn ? 'Labels' : `Labels: ${labelColumn.value}`}
        </h2>
        <small class="number">
          {labelled.toLocaleString('en')} of {rowCount.value.toLocaleString('en')}
        </small>
        <Button icon="arrow-swap" title="Label another column…" onClick={chooseLabelColumn} />
        <Button icon="add" title="Add a label…" shortcut="A" onClick={() => editLabel()} />
      </div>
      <ul>
        {styles.value.slice(0, mostListed).map((style) => (
          <LabelRow key={style.label} style={style} count={labelCounts.value.get(style.label) ?? 0} />
        ))}
        <LabelRow count={rowCount.value - labelled} />
      </ul>
      {styles.value.length === 0 && <small>There are no labels yet. Add one with +.</small>}
      {styles.value.length > mostListed && (
        <small>{styles.value.length - mostListed} more are not listed.</small>
      )}
      <KeyNotes />
    </section>
  );
}

/** Where a key does not do what labels.csv or the manual says. */
function KeyNotes() {
  const displaced = displacedLabels.value;
  return (
    <>
      {displacedCommands.value.map(({ label, key, command, isOnShift }) => (
        <small key={key} class="key-note">
          {key.toUpperCase()} labels {label}, so “{command.title}”{' '}
          {isOnShift ? `is on Shift+${key.toUpperCase()}` : 'has no key'}.
        </small>
      ))}
      {displaced.length > 0 && (
        <div class="key-note stack">
          <small>
            Your keys have stayed as they were, but labels.csv now gives{' '}
            {displaced.map(({ label, listed }) => `${listed?.key.toUpperCase()} to ${label}`).join(', ')}.
          </small>
          <Button onClick={adoptListedKeys}>Use the keys of labels.csv</Button>
        </div>
      )}
    </>
  );
}

/** Without a style, the row of the unlabelled. */
function LabelRow({ style, count }: { style?: LabelStyle; count: number }) {
  const label = style?.label ?? '';
  const name = label || 'Unlabelled';
  const isHidden = hiddenValues(labelColumn.value).has(label);
  return (
    <li class={isHidden ? 'hidden' : undefined}>
      <button
        type="button"
        class="list-button"
        title={style?.description ? `${name}: ${style.description}` : name}
        aria-current={
          focus.value === undefined ? highlightedLabel.value === label : labels.value[focus.value] === label
        }
        aria-keyshortcuts={style?.key || undefined}
        onClick={() => clickLabel(label)}
      >
        <kbd class={style?.key === '' ? 'absent' : undefined} aria-hidden="true">
          {style ? style.key.toUpperCase() : '⌫'}
        </kbd>
        <Swatch color={style?.color ?? unlabelledColor} />
        <span class="name">{name}</span>
      </button>
      <span class="label-tools">
        {style && <Button icon="edit" title={`Edit ${name}…`} onClick={() => editLabel(style)} />}
        <Button
          icon="check-all"
          title={`Select all ${name}`}
          disabled={count === 0}
          onClick={() => select(rowsWith(label))}
        />
        <Button
          icon={isHidden ? 'eye-closed' : 'eye'}
          title={`${isHidden ? 'Show' : 'Hide'} ${name}`}
          onClick={() => toggleHidden(labelColumn.value, label)}
        />
      </span>
      <span class="number muted">{count.toLocaleString('en')}</span>
    </li>
  );
}
