import { sum } from 'd3-array';
import type { LabelDefinition } from '../../../corpus/labels/label-set';
import { unlabelledColor } from '../../../corpus/labels/styles';
import { defaultLabelColumn } from '../../../corpus/labels/labels';
import { rowCount } from '../../state/corpus';
import { hiddenValues, toggleHidden } from '../../state/filter';
import { labelColumn, labelCounts, labels, styles } from '../../state/labels';
import { focus, select, targets } from '../../state/selection';
import { Button } from '../../ui/button';
import { Swatch } from '../../ui/label-chip';
import { chooseLabelColumn } from './column-dialog';
import { applyLabel } from './flow';
import { editLabel } from './label-dialog';
import { rowsWith } from './label-set';

const mostListed = 200;

/** The legend, and the buttons that label. */
export function LabelList() {
  const labelled = sum(labelCounts.value.values());
  return (
    <section class="label-list" aria-label="Labels">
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
    </section>
  );
}

/** Without a style, the row of the unlabelled. */
function LabelRow({ style, count }: { style?: LabelDefinition; count: number }) {
  const label = style?.label ?? '';
  const name = label || 'Unlabelled';
  const isHidden = hiddenValues(labelColumn.value).has(label);
  return (
    <li class={isHidden ? 'hidden' : undefined}>
      <button
        type="button"
        class="list-button"
        title={style?.description || undefined}
        aria-current={focus.value !== undefined && labels.value[focus.value] === label}
        aria-keyshortcuts={style?.key || undefined}
        onClick={() => (targets.value.length > 0 ? applyLabel(label) : select(rowsWith(label)))}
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
          icon={isHidden ? 'eye-closed' : 'eye'}
          title={`${isHidden ? 'Show' : 'Hide'} ${name}`}
          onClick={() => toggleHidden(labelColumn.value, label)}
        />
      </span>
      <span class="number muted">{count.toLocaleString('en')}</span>
    </li>
  );
}
