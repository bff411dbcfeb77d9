import type { Feature } from '../../feature';
import { corpus, unreadable } from '../../state/corpus';
import { togglePanel } from '../../state/panels';
import { Icon } from '../../ui/button';
import { ClashBanner, ClashDetails, settleClashes } from './clashes';
import { ProblemsBanner, problemsPanel } from './problems-panel';

export const feature: Feature = {
  commands: { problems: () => togglePanel(problemsPanel), clashes: settleClashes },
  ItemDetails: ClashDetails,
  Banner: () => (
    <>
      {corpus.value?.readOnly && <p class="banner">This version of the file is read-only.</p>}
      {unreadable.value && (
        <p class="banner" role="alert">
          <Icon name="warning" />
          <span class="spacer">{unreadable.value.message} The last version that could be read is shown.</span>
        </p>
      )}
      <ClashBanner />
      <ProblemsBanner />
    </>
  ),
};
