import { basename, dirname, join, sep } from 'node:path';
import { InputError } from '../base/errors';
import type { Files } from '../base/files';
import { mapsFolder } from '../corpus/maps/files';
import type { GitFile } from './git';

const driverKey = 'merge.tunemap.driver';
const attribute = 'merge=tunemap';

/** A Node that crashes exits with 1, and one that never ran the script may exit with 0. Neither gives these. */
export const driverStatus = { merged: 100, clashes: 101 };

/**
 * Has git merge this corpus by cell, running the command line at `cliPath`. Returns the attributes file,
 * which is to be committed. The command goes in the clone's own settings, as git requires.
 */
export async function installMergeDriver(files: Files, file: GitFile, cliPath: string): Promise<string> {
  await file.configure('merge.tunemap.name', 'Tunemap: merge by cell');
  await file.configure(driverKey, driverCommand(cliPath));
  const corpusPath = join(file.root, file.path);
  await addMergeRule(files, corpusPath);
  if (await file.mergesWith('tunemap')) return attributesPath(corpusPath);
  throw new InputError(
    `Git does not follow the rule in ${attributesPath(corpusPath)}. Save that file as UTF-8, and take any other "merge" rule for this corpus out of it and out of .git/info/attributes.`,
  );
}

/** Each update of the extension has a new folder in `extensionsFolder`, which its driver must follow. */
export async function renewMergeDriver(
  file: GitFile,
  cliPath: string,
  extensionsFolder: string,
): Promise<void> {
  const [installed, current] = [await file.setting(driverKey), driverCommand(cliPath)];
  // VS Code spells a drive letter in either case.
  const loosely = (text: string): string => withSlashes(text).toLowerCase();
  const isOwn = loosely(installed).includes(loosely(quoted(extensionsFolder).slice(0, -1)));
  if (isOwn && installed !== current) await file.configure(driverKey, current);
}

/** Whether the attributes file beside a corpus, which need not exist, names it. */
export async function hasMergeRule(files: Files, corpusPath: string): Promise<boolean> {
  const path = attributesPath(corpusPath);
  const lines = (await files.stat(path)) ? linesOf(await files.read(path)) : [];
  return lines.some((line) => line.trimEnd() === rulesFor(corpusPath)[0]);
}

function addMergeRule(files: Files, corpusPath: string): Promise<void> {
  return files.update(attributesPath(corpusPath), async (bytes, write) => {
    const lines = linesOf(bytes);
    const missing = rulesFor(corpusPath).filter((rule) => !lines.some((line) => line.trimEnd() === rule));
    if (missing.length === 0) return;
    const lineEnd = lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
    const gap = lines.at(-1)?.endsWith('\n') === false ? lineEnd : '';
    await write(Buffer.from([...lines, gap, ...missing.map((rule) => rule + lineEnd)].join(''), 'latin1'));
  });
}

export async function moveMergeRule(files: Files, from: string, to: string): Promise<void> {
  await addMergeRule(files, to);
  // data.csv and data.tsv have the same maps.
  const needed = dirname(from) === dirname(to) ? rulesFor(to) : [];
  const outdated = rulesFor(from).filter((rule) => !needed.includes(rule));
  await files.update(attributesPath(from), (bytes, write) => {
    const kept = linesOf(bytes).filter((line) => !outdated.includes(line.trimEnd()));
    return write(Buffer.from(kept.join(''), 'latin1'));
  });
}

function attributesPath(corpusPath: string): string {
  return join(dirname(corpusPath), '.gitattributes');
}

/** With their line ends, and a character for each byte, so that lines in any encoding are kept as they are. */
function linesOf(bytes: Uint8Array = new Uint8Array()): string[] {
  return Buffer.from(bytes)
    .toString('latin1')
    .split(/(?<=\n)/)
    .filter(Boolean);
}

/**
 * Lines that match this one corpus and its maps in the attributes file's folder. Git compares bytes, and knows a name with a
 * separate accent as it is on Linux and Windows, but with the accent composed on macOS.
 */
function rulesFor(corpusPath: string): string[] {
  const named = (path: string): string =>
    basename(path)
      .replace(/[\\*?[]/g, '\\$&')
      .replace(/[ \t\r\n]/g, '[[:space:]]');
  const rules = [`/${named(corpusPath)} ${attribute}`, `/${named(mapsFolder(corpusPath))}/* ${attribute}`];
  return [...new Set([...rules.map((rule) => rule.normalize()), ...rules])].map((rule) =>
    Buffer.from(rule).toString('latin1'),
  );
}

/**
 * A script for git's own shell, which Git for Windows has too. When a driver fails, git leaves our side with no
 * markers, and adding that would drop all of theirs. So Tunemap works on a copy, and unless it says that it has
 * finished, git merges the untouched sides by line.
 */
function driverCommand(cliPath: string): string {
  const versioned = /^(.*\/tunemap\.tunemap-)\d[^/]*(\/.*)$/.exec(withSlashes(cliPath));
  const { merged, clashes } = driverStatus;
  return [
    `node=${quoted(process.execPath)}`,
    `cli=${quoted(cliPath)}`,
    // An update moves the extension, and on a remote machine also the Node that came with VS Code.
    '[ -f "$node" ] || node=node',
    ...(versioned
      ? [`[ -f "$cli" ] || for cli in ${quoted(versioned[1])}[0-9]*${quoted(versioned[2])}; do :; done`]
      : []),
    `trap 'rm -f %A.cells' EXIT`,
    `trap 'exit 130' HUP INT TERM`,
    // The variable makes VS Code's own executable act as Node.
    '[ -f "$cli" ] && cp %A %A.cells && ELECTRON_RUN_AS_NODE=1 "$node" "$cli" merge-driver --name=%P %O %A.cells %B',
    `case $? in ${merged}) mv -f %A.cells %A && exit 0;; ${clashes}) mv -f %A.cells %A && exit 1;; esac`,
    `echo 'Tunemap could not merge by cell; merging by line.' >&2`,
    'git merge-file --diff3 -L ours -L base -L theirs %A %O %B && exit 0',
    `[ $? -lt 128 ] || echo 'Git could not merge by line either, so the file holds only one side. Abort the merge.' >&2`,
    'exit 1',
  ].join('; ');
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

/** For the shell, and for git, which reads % as the start of a placeholder. */
function quoted(path: string): string {
  return `'${withSlashes(path).replaceAll("'", "'\\''").replaceAll('%', '%%')}'`;
}
