import { useSignal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { extractOptions } from '../../../analyses/extract/options';
import type { FolderSurvey } from '../../../analyses/extract/preview';
import type { ExtractInput } from '../../../analyses/extract/settings';
import type { Target } from '../../../analyses/extract/target';
import { orEmpty, type Values } from '../../../base/options';
import { extractionOptions } from '../../../corpus/settings/extraction-options';
import { runJob } from '../../host/jobs';
import { attempt } from '../../state/notices';
import { Button } from '../../ui/button';
import { binding } from '../../ui/fields';
import { OptionFields, shownPath } from '../../ui/form';
import { useSettledOutcome } from '../../ui/use-settled-outcome';
import { Examples } from './examples';
import { fieldsFor, type Choices } from './fields';
import type { Places } from './host';
import { Run } from './run';

const sections = {
  Contours: ['unit', 'tier', 'sample', 'points', 'phonesTier', 'vowels', 'interestTier'],
  'Speakers and labels': ['speaker', 'meta'],
  'Save to': ['out', 'force'],
} as const;

export function CorpusForm({
  places: { folder, workspace },
  survey,
  proposed,
}: {
  places: Places;
  survey: FolderSurvey;
  proposed: Target;
}) {
  // Its `out` is the key of the fields, which start afresh with the settings of another corpus.
  const [target, setTarget] = useState(proposed);
  const [started, start] = useState<ExtractInput>();
  const choices = useSignal<Choices>({ ...proposed.settings, out: proposed.out });
  const { out, force } = choices.value;
  const input = { folder, out, force, settings: orEmpty(extractionOptions, choices.value) };
  const preview = useSettledOutcome(
    (context) => runJob('extract.previewExtraction', input, { ...context, quick: true }),
    input,
  );

  async function turnTo(path: string): Promise<void> {
    const chosen = await runJob('extract.describeTarget', { folder, out: path }, { quick: true });
    choices.value = { ...(chosen.exists ? chosen.settings : choices.value), out: path };
    setTarget(chosen);
  }

  function change(values: Values): void {
    const next = values as Choices;
    if (next.out !== input.out) attempt(() => turnTo(next.out));
    // The tier of words is no tier of syllables.
    else choices.value = next.unit === choices.value.unit ? next : { ...next, tier: undefined };
  }

  async function goBack(): Promise<void> {
    start(undefined);
    choices.value = { ...choices.value, force: undefined };
    setTarget(await runJob('extract.describeTarget', input, { quick: true }));
  }
  if (started) return <Run input={started} shownOut={shownPath(started.out, workspace)} onBack={goBack} />;

  return (
    <form onSubmit={(event) => (event.preventDefault(), start(input))}>
      <div class="settings">
        {Object.entries(sections).map(([heading, keys]) => (
          <section class="fields" key={`${heading} ${target.out}`}>
            <h2>{heading}</h2>
            <OptionFields
              options={extractOptions}
              only={keys}
              values={binding<Values>(choices.value, change)}
              fields={fieldsFor(choices.value, survey, preview.value, target.exists)}
              home={workspace}
            />
          </section>
        ))}
        <div class="row">
          <Button primary submit disabled={preview.error !== undefined}>
            {target.exists ? 'Update corpus' : 'Create corpus'}
          </Button>
        </div>
      </div>
      <Examples preview={preview} unit={input.settings.unit} />
    </form>
  );
}
