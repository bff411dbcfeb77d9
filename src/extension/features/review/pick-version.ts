import { basename } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../../base/errors';
import type { OtherVersion } from '../../../protocol/review';
import { indexRevision } from '../../../runtime/git';
import type { MapEditor } from '../../map-editor';
import { openBranch } from './branch-view';
import { gitFileAt } from './repository';

const commitsListed = 100;

interface Choice extends vscode.QuickPickItem {
  choose?: () => Promise<OtherVersion | undefined> | OtherVersion;
}

/** What was done on another branch since the two parted is not this one's change, and is reviewed apart. */
export async function pickBaseline(editor: MapEditor): Promise<OtherVersion | undefined> {
  const version = await pickVersion(
    editor,
    'Review Changes Against',
    await branchChoices(editor).catch(() => []),
  );
  if (version?.kind !== 'revision' || version.revision === indexRevision) return version;
  const file = await gitFileAt(editor.document.path);
  const [tip, fork] = await Promise.all([
    file.resolve(version.revision),
    file.mergeBase(version.revision).catch(() => undefined),
  ]);
  // An unrelated history has no fork, and neither may a shallow clone.
  if (fork === undefined) return version;
  return {
    ...version,
    sinceFork: true,
    title: tip === fork ? version.title : `${version.title}, where the branches parted`,
  };
}

export async function pickVersion(
  editor: MapEditor,
  title: string,
  further: Choice[] = [],
): Promise<OtherVersion | undefined> {
  const anotherFile: Choice = { label: '$(file) Another file…', choose: () => pickFile(editor, title) };
  const choices = await revisionChoices(editor.document.path, further).then(
    (revisions) => revisions.toSpliced(2, 0, anotherFile),
    (error: unknown) => [{ ...anotherFile, detail: messageOf(error) }],
  );
  return (await vscode.window.showQuickPick(choices, { title, matchOnDescription: true }))?.choose?.();
}

export async function pickFile(
  { host, document }: MapEditor,
  title: string,
): Promise<(OtherVersion & { kind: 'file' }) | undefined> {
  const path = await host.access.pick(
    { kind: 'file', title, extensions: ['csv', 'tsv'] },
    vscode.Uri.joinPath(document.uri, '..'),
  );
  return path === undefined ? undefined : { kind: 'file', path, title: basename(path) };
}

async function revisionChoices(path: string, further: Choice[]): Promise<Choice[]> {
  const file = await gitFileAt(path);
  const [references, commits] = await Promise.all([file.references(), file.log()]);
  return [
    { label: '$(git-commit) HEAD', description: 'the last commit', choose: () => revision('HEAD') },
    {
      label: '$(diff-added) Index',
      description: 'what is staged',
      choose: () => revision(indexRevision, 'the index'),
    },
    { label: '$(edit) Another revision…', choose: askForRevision },
    separator('branches and tags'),
    ...references.map((name) => ({ label: `$(git-branch) ${name}`, choose: () => revision(name) })),
    ...further,
    separator('commits'),
    ...commits.slice(0, commitsListed).map(({ id, subject, author, date }) => ({
      label: `$(git-commit) ${subject}`,
      description: `${id.slice(0, 7)}, ${author}, ${date.slice(0, 10)}`,
      choose: () => revision(id, id.slice(0, 7)),
    })),
  ];
}

async function branchChoices({ document }: MapEditor): Promise<Choice[]> {
  const branches = await (await gitFileAt(document.path)).branchesAhead();
  return [
    separator("a colleague's branch, without leaving yours"),
    ...branches.map(({ name, author, date }) => ({
      label: `$(git-pull-request) Changes on ${name}`,
      description: `${author}, ${date}`,
      choose: () => openBranch(document.uri, name).then(() => undefined),
    })),
  ];
}

function separator(label: string): Choice {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

async function askForRevision(): Promise<OtherVersion | undefined> {
  // The map takes the focus back as the list before this closes.
  const name = await vscode.window.showInputBox({
    prompt: 'A branch, tag or commit',
    placeHolder: 'HEAD~3',
    ignoreFocusOut: true,
  });
  return name?.trim() ? revision(name.trim()) : undefined;
}

function revision(name: string, title = name): OtherVersion {
  return { kind: 'revision', revision: name, title };
}
