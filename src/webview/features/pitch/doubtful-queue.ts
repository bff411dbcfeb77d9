import { runCorpusJob } from '../../host/jobs';
import { onSameRows } from '../../state/corpus';
import { inform, withProgress } from '../../state/notices';
import { startQueue } from '../../state/queue';
import { doubtfulQueueTitle, openInspector } from './panel';

export async function goThroughDoubtfulTracks(): Promise<void> {
  const { rows: doubtful, untracked } = await withProgress('Checking pitch tracks', (context) =>
    onSameRows(runCorpusJob('pitch.findDoubtfulTracks', {}, context)),
  );
  if (untracked.length > 0)
    inform(`Recordings that could not be tracked: ${untracked.length}. ${untracked[0]}`);
  if (doubtful.length > 0) openInspector();
  startQueue({
    title: doubtfulQueueTitle,
    rows: doubtful.map(({ row }) => row),
    explain: (_, index) => doubtful[index].reason,
    accept: { title: 'Done' },
  });
}
