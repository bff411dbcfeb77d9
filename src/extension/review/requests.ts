import { basename } from 'node:path';
import * as vscode from 'vscode';
import { excerptOf } from '../../analyses/review/history';
import type { RatersInput } from '../../analyses/review/raters';
import { InputError } from '../../base/errors';
import type { CorpusSource } from '../../corpus/table/corpus';
import { foldName } from '../../formats/fold-name';
import type { Handlers } from '../../protocol/requests';
import { lastCommit, type OtherVersion, type RaterChoice, type ReviewRequests } from '../../protocol/review';
import type { GitFile } from '../../runtime/git';
import { labelHistory } from '../../runtime/label-history';
import { undefinedIfRefused } from '../../runtime/run-git';
import type { MapEditor } from '../map-editor';
import { pickBaseline, pickFile, pickVersion } from './pick-version';
import { gitFileAt, watchRepository } from './repository';

export function reviewHandlers(editor: MapEditor): Handlers<ReviewRequests> {
  const { host, document } = editor;
  let beforeImport: CorpusSource | undefined;
  let watcher: vscode.Disposable | undefined;
  editor.panel.onDidDispose(() => void watcher?.dispose());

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

  /** Also before the file's first commit. The history follows HEAD, whatever the review compares with. */
  async function follow(version: OtherVersion): Promise<void> {
    async function currentBlobs(): Promise<string> {
      // Asked afresh, because the file may have been renamed.
      const file = await gitFileAt(document.path);
      const blobs = [...new Set([lastCommit, version])].map(async (followed) =>
        followed.kind === 'revision' ? blobOf(file, followed).catch(() => '') : '',
      );
      return (await Promise.all(blobs)).join();
    }
    const [file, compared] = await Promise.all([gitFileAt(document.path), currentBlobs()]);
    watcher?.dispose();
    watcher = watchRepository(file, () => {
      currentBlobs().then(
        (blobs) => blobs !== compared && editor.tell('versionMoved'),
        (error: unknown) => host.describe(error),
      );
    });
  }

  return {
    pickVersion: (title) => pickVersion(editor, title),
    pickBaseline: () => pickBaseline(editor),

    async changesSince(version, context) {
      await follow(version).catch(undefinedIfRefused);
      const before = await sourceOf(version);
      return host.run('review.findChanges', { corpus: document.source(), before }, context);
    },

    async importLabels(into, context) {
      const other = await pickFile(editor, 'Import Labels');
      const from =
        other &&
        (await pickColumn(await host.run('review.textColumnsOf', { path: other.path }, context), into));
      if (!other || from === undefined) return undefined;
      const [corpus, { generation }] = [document.source(), document];
      const input = { corpus, other: { path: other.path }, from, into };
      const { cells, skippedLines } = await host.run('review.importLabels', input, context);
      document.edit('Import labels', cells, [], generation);
      beforeImport = corpus;
      return { version: { kind: 'import', title: 'the labels before the import' }, skippedLines };
    },

    async history({ row, column }, { signal, onProgress }) {
      const excerpt = excerptOf(document.copy.corpus, row, document.copy.twinKeys?.keys());
      return labelHistory(await gitFileAt(document.path), (bytes, fraction) => {
        onProgress(fraction);
        return host.run('review.labelInVersion', { excerpt, column, bytes }, { signal, quick: true });
      });
    },

    agreement: async (raters, context) =>
      host.run('review.compareRaters', await ratersInput(raters), context),
    vote: async ({ raters, ...options }, context) =>
      host.run('review.voteByMajority', { ...(await ratersInput(raters)), ...options }, context),
  };
}

async function blobOf(
  file: GitFile,
  { revision, sinceFork }: OtherVersion & { kind: 'revision' },
): Promise<string> {
  return file.blobIn(sinceFork ? await file.mergeBase(revision) : revision);
}

async function pickColumn(columns: string[], into: string): Promise<string | undefined> {
  if (columns.length === 0) throw new InputError('That table has no column of labels.');
  if (columns.length === 1) return columns[0];
  const likeness = (column: string): number =>
    Number(foldName(column) === foldName(into)) + Number(foldName(column).startsWith(foldName(into)));
  return vscode.window.showQuickPick(
    columns.toSorted((a, b) => likeness(b) - likeness(a)),
    { title: `Column to import into ${into}` },
  );
}
