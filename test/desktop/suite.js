// Runs inside VS Code, on an empty folder. It checks what differs on the desktop: that workers
// start, that git is found, and that VS Code's own executable runs the merge driver.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { repositoryIn } from '../support/git';

async function until(what, isSo) {
  for (let tries = 0; !isSo(); tries++) {
    assert.ok(tries < 600, `It never happened that ${what}.`);
    await setTimeout(100);
  }
}

export async function run() {
  const folder = vscode.workspace.workspaceFolders[0].uri.fsPath;
  const { git, attempt, commit, diverge } = repositoryIn(folder);
  const uriOf = (name) => vscode.Uri.file(join(folder, name));
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const usesDriver = (name) => git('check-attr', 'merge', '--', name).includes('tunemap');
  const corpus = (...labels) =>
    `file,label,f0\n${labels.map((label, row) => `r${row},${label},"[1, ${row}, 2]"\n`).join('')}`;
  commit('Add the corpus', { 'data.csv': corpus('', '', '') });

  await vscode.commands.executeCommand('tunemap.open', uriOf('data.csv'));
  await vscode.commands.executeCommand('tunemap.installMergeDriver');
  assert.ok(usesDriver('data.csv'));
  commit('Merge by cell');
  diverge(corpus('Fall', '', ''), corpus('', 'Rise', ''));
  const { status, stderr } = attempt('merge', '--no-edit', 'theirs');
  assert.deepEqual([status, read('data.csv')], [0, corpus('Fall', 'Rise', '')], stderr);

  const rename = new vscode.WorkspaceEdit();
  rename.renameFile(uriOf('data.csv'), uriOf('données 2.csv'));
  await vscode.workspace.applyEdit(rename);
  await until('the merge driver followed the rename', () => usesDriver('données 2.csv'));

  // Only a worker can tell that this sample is open.
  await vscode.workspace.fs.writeFile(
    uriOf('sample.csv'),
    Buffer.from('file,label,label_ana,label_ana_order\nr0,Fall,,1\n'),
  );
  const associations = () =>
    Object.keys(vscode.workspace.getConfiguration('workbench').get('editorAssociations'));
  await until('the map became the default editor', () =>
    associations().some((pattern) => pattern.endsWith('sample.csv')),
  );
  await vscode.commands.executeCommand('vscode.open', uriOf('sample.csv'));
  assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab.input.viewType, 'tunemap.map');
  console.log('The desktop suite passed.');
}
