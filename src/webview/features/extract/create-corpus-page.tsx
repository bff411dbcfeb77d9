import { useEffect, useState } from 'preact/hooks';
import { listen, page } from '../../host/connection';
import { runJob } from '../../host/jobs';
import { Button } from '../../ui/button';
import { shownPath } from '../../ui/form';
import { counted } from '../../ui/format';
import { Awaited, useOutcome } from '../../ui/status';
import { CorpusForm } from './corpus-form';
import { host } from './host';
import './extract.css';

export function CreateCorpusPage() {
  useEffect(() => listen(), []);
  const [chosenFolder, choose] = useState<string>();
  const outcome = useOutcome(
    async (context) => {
      const places = await host.places(chosenFolder);
      const { folder, out, last } = places;
      const survey = await runJob('extract.surveyFolder', { folder }, { ...context, quick: true });
      const target = await runJob(
        'extract.describeTarget',
        { folder, out, last },
        { ...context, quick: true },
      );
      return { places, survey, target };
    },
    [chosenFolder],
  );

  async function chooseFolder(): Promise<void> {
    const folder = await page.pickPath({ kind: 'folder', title: 'Folder of Recordings' });
    if (folder !== undefined) choose(folder);
  }

  return (
    <main class="page create-corpus">
      <h1>Create a corpus from recordings</h1>
      <Awaited outcome={outcome}>
        {({ places, survey, target }) => (
          <>
            <div class="row wrap">
              <p>
                <code>{shownPath(places.folder, places.workspace)}</code> has{' '}
                {survey.recordingCount === 0
                  ? 'no recordings, Pitch files or PitchTiers, also not in its subfolders.'
                  : `${counted(survey.recordingCount, 'recording')}, ${describeGrids(survey.textGridCount, survey.recordingCount)}.`}
              </p>
              <span class="spacer" />
              <Button onClick={chooseFolder}>Another folder…</Button>
            </div>
            {survey.recordingCount > 0 && <CorpusForm places={places} survey={survey} proposed={target} />}
          </>
        )}
      </Awaited>
    </main>
  );
}

function describeGrids(gridCount: number, recordingCount: number): string {
  if (gridCount === 0) return 'without TextGrids';
  return `${gridCount === recordingCount ? 'each' : gridCount.toLocaleString('en')} with a TextGrid`;
}
