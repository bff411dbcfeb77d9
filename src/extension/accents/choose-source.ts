// The questions that lead from a folder to a corpus of syllables. Each gives undefined if it is cancelled.
import * as vscode from 'vscode';
import type { FolderSource } from '../../analyses/accents/material';
import { presets } from '../../analyses/accents/settings';
import type { TierSurvey } from '../../analyses/accents/survey';
import { messageOf } from '../../base/errors';
import { speakerFinder } from '../../corpus/recordings/names';
import { asPlainText, type Host } from '../host';

const title = 'Label Accents and Boundaries';
const furtherTiers = { words: 'words', phones: 'phones', partsOfSpeech: 'parts of speech' } as const;

const extras = [
  { id: 'labelMap', label: 'Fold labels with a table…', description: 'columns from and to' },
  { id: 'no-downstep', label: 'Drop downstep', description: '!H* becomes H*' },
  {
    id: 'join-boundary',
    label: 'Join a bare boundary with the tone before it',
    description: '% after H becomes (H)%',
  },
  { id: 'words', label: 'Use a tier of words…' },
  { id: 'phones', label: 'Use a tier of phones…' },
  { id: 'partsOfSpeech', label: 'Use a tier of parts of speech…' },
  { id: 'english', label: 'Tag the words as English' },
];

export async function chooseSource(host: Host, folder: string): Promise<FolderSource | undefined> {
  const {
    tiers,
    syllables: guess,
    exampleFile,
  } = await host.runWithProgress('Reading TextGrids', 'accents.surveyTiers', { folder });
  const spans = tiers.filter(({ kind }) => kind === 'intervals');
  const likelyFirst = spans.toSorted((a, b) => Number(b.name === guess) - Number(a.name === guess));
  const syllables = await pickTier(
    'Which tier has the syllables?',
    likelyFirst,
    'None: make them from words and phones',
  );
  const accents = syllables && (await pickTier('Which tier has the accents so far?', tiers, 'None yet'));
  const boundaries =
    accents && (await pickTier('Which tier has the boundary tones so far?', tiers, 'None yet'));
  const speaker = boundaries && (await askSpeaker(exampleFile));
  if (!syllables || !accents || !boundaries || speaker === undefined) return undefined;

  const picked = await vscode.window.showQuickPick(extras, {
    title,
    placeHolder: 'Anything else? Enter goes on.',
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return undefined;
  const wants = (id: string): boolean => picked.some((extra) => extra.id === id);
  const inputs: FolderSource['inputs'] = {
    syllables: syllables.name,
    speaker: speaker || undefined,
    english: wants('english') || undefined,
  };
  for (const key of (['words', 'phones', 'partsOfSpeech'] as const).filter(wants)) {
    const tier = await pickTier(`Which tier has the ${furtherTiers[key]}?`, spans, 'None');
    if (!tier) return undefined;
    inputs[key] = tier.name;
  }
  const labelMap = wants('labelMap')
    ? await host.access.pick(
        { kind: 'file', title: 'The label map', extensions: ['csv', 'tsv'] },
        vscode.Uri.file(folder),
      )
    : undefined;
  if (wants('labelMap') && labelMap === undefined) return undefined;
  const labels = {
    accents: accents.name,
    boundaries: boundaries.name,
    labelMap,
    presets: presets.filter(wants),
  };
  return { folder, inputs, labels };
}

function pickTier(
  placeHolder: string,
  tiers: TierSurvey['tiers'],
  none: string,
): Thenable<{ name?: string } | undefined> {
  const items = tiers.map(({ name, examples }) => ({ name, label: name, description: examples.join('   ') }));
  return vscode.window.showQuickPick<vscode.QuickPickItem & { name?: string }>([...items, { label: none }], {
    title,
    placeHolder,
    ignoreFocusOut: true,
  });
}

function askSpeaker(exampleFile: string): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title,
    prompt: 'A pattern whose first group is the speaker. Left empty, each file is a speaker of its own.',
    placeHolder: '^([^_]+)_',
    ignoreFocusOut: true,
    validateInput(pattern) {
      try {
        const message = asPlainText(
          `The speaker of ${exampleFile}: ${speakerFinder(pattern)(exampleFile) ?? 'none found'}`,
        );
        return pattern === '' ? undefined : { message, severity: vscode.InputBoxValidationSeverity.Info };
      } catch (error) {
        return messageOf(error);
      }
    },
  });
}
