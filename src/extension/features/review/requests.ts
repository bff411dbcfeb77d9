import { basename } from 'node:path';
import { followLabel } from '../../../analyses/review/history';
import type { RatersInput } from '../../../analyses/review/raters';
import { counted } from '../../../base/display-text';
import { readConventions } from '../../../corpus/table/conventions';
import type { CorpusSource } from '../../../corpus/table/corpus';
import type { Handlers } from '../../../protocol/requests';
import {
  lastCommit,
  type OtherVersion,
  type RaterChoice,
  type ReviewRequests,
} from '../../../protocol/review';
import { labelHistory } from '../../../runtime/label-history';
import { undefinedIfRefused } from '../../../runtime/run-git';
import type { MapEditor } from '../../map-editor';
import { blobOf, followVersions } from './follow-versions';
import { importLabels } from './import-labels';
import { pickBaseline, pickVersion } from './pick-version';
import { gitFileAt } from './repository';

export function reviewHandlers(editor: MapEditor): Handlers<ReviewRequests> {
  const { host, document } = editor;
  let beforeImport: CorpusSource | undefined;
  const follow = followVersions(editor);

  async function sourceOf(version: OtherVersion): Promise<CorpusSource> {
    if (version.kind === 'file') return { path: version.path };
    if (version.kind === 'import') return beforeImport ?? document.source();
    const file = await gitFileAt(document.path);
    const bytes = await file.readBlob(await blobOf(file, version));
    return { path: `${basename(document.path)} in ${version.title}`, bytes };
  }

  async function ratersInput(choices: RaterChoice[]): Promise<RatersInput> {
    const raters = choices.map(async ({ version, ...rater }) => ({
      ...rater,
      other: version && (await sourceOf(version)),
    }));
    return { corpus: document.source(), raters: await Promise.all(raters) };
  }

  return {
    pickVersion: (title) => pickVersion(editor, title),
    pickBaseline: () => pickBaseline(editor),

    async changesSince(version, context) {
      await follow('review', version).catch(undefinedIfRefused);
      const before = await sourceOf(version);
      return host.run('review.findChanges', { corpus: document.source(), before }, context);
    },

    async restoreRows({ version, keys }, context) {
      const input = { corpus: document.source(), before: await sourceOf(version), keys };
      const restoreRows = await host.run('review.rowsToRestore', input, context);
      document.session.edit({
        title: `Restore ${counted(restoreRows.length, 'row')}`,
        cells: [],
        restoreRows,
      });
    },

    async importLabels(into, context) {
      const imported = await importLabels(editor, into, context);
      if (!imported) return undefined;
      const { before, skippedLines } = imported;
      beforeImport = before;
      return { version: { kind: 'import', title: 'the labels before the import' }, skippedLines };
    },

    async history({ row, column }, { signal, onProgress }) {
      await follow('history', lastCommit);
      const conventions = await readConventions(host.files, document.path);
      const labelIn = followLabel(document.copy.corpus, row, column, (search, fraction) => {
        onProgress(fraction);
        return host.run('review.labelInVersion', { ...search, conventions }, { signal, quick: true });
      });
      return labelHistory(await gitFileAt(document.path), labelIn);
    },

    agreement: async (raters, context) =>
      host.run('review.compareRaters', await ratersInput(raters), context),
    vote: async ({ raters, ...options }, context) =>
      host.run('review.voteByMajority', { ...(await ratersInput(raters)), ...options }, context),
  };
}
