import type { Example, Preview } from '../../../analyses/extract/preview';
import { Icon } from '../../ui/button';
import { curvePath, semitoneRange } from '../../ui/contour-chart';
import { counted } from '../../ui/format';
import { ErrorText, ProgressBar, type Outcome } from '../../ui/status';

const chart = { width: 120, height: 40, margin: 2 };

export function Examples({ preview: { value, error }, unit }: { preview: Outcome<Preview>; unit: string }) {
  return (
    <section class="stack" aria-label="Examples">
      <h2>What these settings give</h2>
      {error !== undefined && <ErrorText error={error} />}
      {error === undefined && !value && <ProgressBar />}
      {value?.examples.map((example) => (
        <ExampleCard key={example.file} example={example} unit={unit} />
      ))}
      {value?.notes.map((note) => (
        <Note key={note} text={note} />
      ))}
    </section>
  );
}

export function Note({ text, icon = 'info' }: { text: string; icon?: string }) {
  return (
    <p class="note">
      <Icon name={icon} /> <span>{text}</span>
    </p>
  );
}

function ExampleCard({ example, unit }: { example: Example; unit: string }) {
  const { file, speaker, rows, rowCount, reason } = example;
  const [low, high] = semitoneRange(rows.map(({ semitones }) => semitones));
  const x = (share: number): number => chart.margin + share * (chart.width - 2 * chart.margin);
  const y = (value: number): number =>
    chart.margin + ((high - value) / (high - low)) * (chart.height - 2 * chart.margin);
  const facts = [speaker && `Speaker ${speaker}`, rows[0]?.label, rowCount > 1 && counted(rowCount, unit)];
  return (
    <article class="example">
      <div>
        <div class="name" title={file}>
          {file}
        </div>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
      {reason && <Note icon="warning" text={reason} />}
      <div class="contours">
        {rows.map(({ text, vowels, semitones }, index) => (
          <figure key={index}>
            <svg viewBox={`0 0 ${chart.width} ${chart.height}`} preserveAspectRatio="none" aria-hidden="true">
              <path d={curvePath(semitones, x, y)} />
            </svg>
            <figcaption class="name">{[text, vowels.join(' ')].filter(Boolean).join(': ')}</figcaption>
          </figure>
        ))}
      </div>
    </article>
  );
}
