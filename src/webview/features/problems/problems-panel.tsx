import { signal } from '@preact/signals';
import { editor } from '../../host/connection';
import { audit } from '../../state/corpus';
import { attempt } from '../../state/notices';
import type { Panel } from '../../state/page-state';
import { isOpen, openPanel } from '../../state/panels';
import { goTo } from '../../state/selection';
import { Button, Icon } from '../../ui/button';
import { counted } from '../../ui/format';

export const problemsPanel: Panel = { title: 'Problems', place: 'bottom', Content: ProblemList };

/** The banner comes back only if the number of problems changes. */
const dismissedCount = signal(0);

export function ProblemsBanner() {
  const { problems, problemCount } = audit.value;
  if (problemCount === 0 || problemCount === dismissedCount.value || isOpen(problemsPanel)) return null;
  return (
    <section class="banner" aria-label="Problems in the file">
      <Icon name="warning" />
      <span class="name">
        {counted(problemCount, 'problem')}. Line {problems[0].line}: {problems[0].message}
      </span>
      <Button onClick={() => openPanel(problemsPanel)}>Show</Button>
      <Button icon="close" title="Dismiss" onClick={() => (dismissedCount.value = problemCount)} />
    </section>
  );
}

function ProblemList() {
  const { problems, problemCount } = audit.value;
  return (
    <>
      <small>
        {problemCount === 0
          ? 'The file had no problems when it was read.'
          : 'As the file was when it was read. These rows are kept exactly as they are.'}
        {problemCount > problems.length && ` The first ${problems.length} of ${problemCount} are listed.`}
      </small>
      <ul>
        {problems.map(({ line, row, message }, index) => (
          <li key={index} class="row">
            <button
              type="button"
              class="list-button"
              onClick={() => attempt(() => (row === undefined ? editor.openAsText(line) : goTo(row)))}
            >
              <span class="muted">Line&nbsp;{line}</span>
              {message}
            </button>
            <Button
              icon="go-to-file"
              title={`Open line ${line} as text`}
              onClick={() => editor.openAsText(line)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
