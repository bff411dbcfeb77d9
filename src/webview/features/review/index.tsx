import { counted } from '../../../base/display-text';
import { lastCommit } from '../../../protocol/review';
import type { Feature } from '../../feature';
import { corpus } from '../../state/corpus';
import { report } from '../../state/notices';
import { openPanel, showDialog } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { agreementPanel } from './agreement-panel';
import { startBlindMode } from './blind-page';
import { ChangeDetails } from './change-details';
import { startFollowingChanges } from './change-queue';
import { historyPanel, refreshHistory } from './history-panel';
import { ChangeCount, chooseBaseline, hearAllChanges, reviewPanel, startMarking } from './review-panel';
import './review.css';
import { SecondOpinionDialog } from './second-opinion-dialog';
import { baseline, changes, compareAgain, compareWith, reviewHost, startComparing } from './state';
import { SampleBanner, startAskingFirst } from './waiting-samples';

const linesNamed = 10;

export const feature: Feature = {
  commands: {
    review() {
      if (baseline.value !== lastCommit && !corpus.value?.readOnly) compareWith(lastCommit);
      openPanel(reviewPanel);
    },
    reviewBranch(version) {
      compareWith(version);
      openPanel(reviewPanel);
    },
    reviewAgainst: chooseBaseline,
    importLabels,
    labelHistory: () => openPanel(historyPanel),
    secondOpinion: () => showDialog(<SecondOpinionDialog />),
    agreement: () => openPanel(agreementPanel),
    versionMoved() {
      refreshHistory();
      compareAgain();
    },
  },
  tool: { icon: 'git-compare', panel: reviewPanel, Badge: ChangeCount },
  Banner: SampleBanner,
  ItemDetails: ChangeDetails,
  queues: () =>
    changes.value.length > 0
      ? [
          {
            title: 'Changes',
            description: `Keep or revert each change against ${baseline.value.title}.`,
            start: hearAllChanges,
          },
        ]
      : [],
  start() {
    startComparing();
    startFollowingChanges();
    startMarking();
    startBlindMode();
    startAskingFirst();
  },
};

async function importLabels(): Promise<void> {
  const imported = await reviewHost.importLabels(labelColumn.value);
  if (!imported) return;
  const { version, skippedLines: lines } = imported;
  compareWith(version);
  openPanel(reviewPanel);
  if (lines.length === 0) return;
  const named = lines.slice(0, linesNamed).join(', ') + (lines.length > linesNamed ? ', …' : '');
  report(`${counted(lines.length, 'label')} stayed out, for matching no row or several. Lines: ${named}`);
}
