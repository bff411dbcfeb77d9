import { versionDescriptions, versions, type Version } from '../../../analyses/word-prosody/settings';
import { parseNumberList } from '../../../formats/number-list';
import { editor } from '../../host/connection';
import { runCorpusJob } from '../../host/jobs';
import { playSound } from '../../sound/player';
import { column, generation } from '../../state/corpus';
import { focus } from '../../state/targets';
import { Button } from '../../ui/button';
import { Awaited, useOutcome } from '../../ui/status';
import { SentenceChart } from './sentence-chart';
import { drawn, numberIn } from './state';

export function WordDetails({ row }: { row: number }) {
  const outcome = useOutcome(
    async ({ signal }) => {
      const [drawing, ...durations] = await Promise.all([
        runCorpusJob('word-prosody.drawSentence', { row }, { quick: true, signal }),
        ...['dur', 'dur_predicted'].map((name) => editor.cell({ row, column: name })),
      ]);
      drawn.value = { row, drawing };
      return { drawing, durations: durations.map((cell) => parseNumberList(cell)[0]) };
    },
    [row, generation.value],
  );
  async function hear(version: Version): Promise<void> {
    const { sounds } = await runCorpusJob('word-prosody.renderSentence', { row }, { quick: true });
    if (focus.peek() === row) await playSound(sounds[version]);
  }
  const pauses = ['pause', 'pause_predicted'].map((name) => numberIn(name, row));
  return (
    <section class="stack word-details" aria-label="Prosody in context">
      <h2>Prosody in context</h2>
      <Awaited outcome={outcome}>
        {({ drawing, durations }) => (
          <>
            <SentenceChart drawing={drawing} seconds={(numberIn('start', row) + numberIn('end', row)) / 2} />
            <table>
              <thead>
                <tr>
                  <th>Surprise {column('surprise')[row]}</th>
                  <th class="number spoken">― Spoken</th>
                  <th class="number predicted">┄ Predicted</th>
                </tr>
              </thead>
              <tbody>
                <Times name="Length" seconds={durations} />
                {Number.isFinite(pauses[0]) && <Times name="Pause after" seconds={pauses} />}
              </tbody>
            </table>
            <div class="versions" role="group" aria-label="Hear the sentence">
              {versions.map((version) => (
                <Button
                  key={version}
                  icon="play"
                  title={versionDescriptions[version]}
                  onClick={() => hear(version)}
                >
                  {version[0].toUpperCase() + version.slice(1)}
                </Button>
              ))}
            </div>
          </>
        )}
      </Awaited>
    </section>
  );
}

function Times({ name, seconds }: { name: string; seconds: number[] }) {
  return (
    <tr>
      <th scope="row">{name}</th>
      {seconds.map((value, index) => (
        <td key={index} class="number">
          {Math.round(1000 * value)} ms
        </td>
      ))}
    </tr>
  );
}
