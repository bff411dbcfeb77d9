import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import { inputOptions, labelOptions, syllableCorpusOptions } from '../../../analyses/accents/options';
import { inputSchema, labelSchema, type ToneKind } from '../../../analyses/accents/settings';
import { counted } from '../../../base/display-text';
import { orEmpty } from '../../../base/options';
import { painteColumn } from '../../../signal/painte/model';
import { isPattern, speakerNamer } from '../../../speech/speakers/rule';
import type { CommandContext, Feature } from '../../feature';
import { chooseFolder, everyOption, showForm } from '../../form';
import { announce, skippedNotes } from '../../notes';

export const feature: Feature = {
  commands: {
    /** Goes on with an open corpus of syllables, and else makes one first. */
    async accents(context) {
      const { active } = context.editors;
      const isOfSyllables = active && active.document.copy.corpus.table.find(painteColumn('b')) >= 0;
      if (isOfSyllables && !context.resource) active.tell('accents');
      else await createCorpus(context);
    },

    async writeTiers({ host, editors }) {
      const { document } = editors.requireActive();
      const title = 'A new folder for the labelled TextGrids';
      const out = await host.access.pick(
        { kind: 'save', title, suggestion: '../labelled-textgrids' },
        document.uri,
      );
      if (out === undefined) return;
      const input = { corpus: document.source(), out };
      const { fileCount, skipped } = await host.runWithProgress('Writing tiers', 'accents.writeTiers', input);
      void announce(host, `Wrote ${counted(fileCount, 'TextGrid')}.`, skippedNotes(skipped));
    },
  },
};

async function createCorpus({ host, editors, resource }: CommandContext): Promise<void> {
  const folder = await chooseFolder(host, resource, 'The folder of TextGrids and recordings');
  if (folder === undefined) return;
  const { tiers, syllables, exampleFile } = await host.runWithProgress(
    'Reading TextGrids',
    'accents.surveyTiers',
    {
      folder,
    },
  );
  const offer = (among: typeof tiers) =>
    among.map(({ name, examples }) => ({ id: name, title: `${name}:  ${examples.join('  ')}` }));
  const spans = { offers: offer(tiers.filter(({ kind }) => kind === 'intervals')) };
  const tones = { offers: offer(tiers), unset: 'None yet' };
  const onlyTierOf = (kind: ToneKind): string | undefined => {
    const likely = tiers.filter((tier) => tier.tones.includes(kind));
    return likely.length === 1 ? likely[0].name : undefined;
  };
  await showForm(host, {
    title: 'Label Accents and Boundaries',
    about:
      'Makes a corpus with a row for each syllable, with the accents and boundary tones that are labelled so far.',
    action: 'Make the corpus',
    subject: folder,
    options: syllableCorpusOptions,
    start: { accents: onlyTierOf('accent'), boundaries: onlyTierOf('boundary') },
    storedIn(settings, corpus) {
      const inputs = inputSchema.safeParse(settings.accents).data;
      const { labelMap, ...labels } = labelSchema.safeParse(settings.tones).data ?? {};
      const stored = { ...inputs, ...labels, labelMap: labelMap && resolve(dirname(corpus), labelMap) };
      return inputs && everyOption({ ...inputOptions, ...labelOptions }, stored);
    },
    prepare: ({ syllables: named, speaker }) => ({
      fields: {
        syllables: { ...spans, unset: syllables && `${syllables} (guessed)` },
        words: { ...spans, unset: named ? 'None' : 'Guessed' },
        phones: { ...spans, unset: named ? 'None' : 'Guessed' },
        partsOfSpeech: spans,
        accents: tones,
        boundaries: tones,
        speaker: isPattern(speaker)
          ? { hint: `The speaker of ${exampleFile}: ${speakerNamer(speaker)(exampleFile)}` }
          : {},
      },
    }),
    async run(values, context) {
      const { out } = values;
      const input = {
        folder,
        out,
        inputs: orEmpty(inputOptions, values),
        labels: orEmpty(labelOptions, values),
      };
      const { rowCount, skipped, notes } = await host.run('accents.createSyllableCorpus', input, context);
      void announce(host, `Found ${counted(rowCount, 'syllable')}.`, skippedNotes(skipped), notes);
      (await editors.open(vscode.Uri.file(out))).tell('accents');
    },
  });
}
