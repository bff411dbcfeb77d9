import { basename, dirname, join } from 'node:path';
import type { Files } from '../base/files';
import type { GitFile } from './git';

const driverKey = 'merge.tunemap.driver';

/**
 * Has git merge this corpus by cell, running the command line at `cliPath`. Returns the attributes file,
 * which is to be committed. The command goes in the clone's own settings, as git requires.
 */
export async function installMergeDriver(files: Files, file: GitFile, cliPath: string): Promise<string> {
  await file.configure('merge.tunemap.name', 'Tunemap: merge by cell');
  await file.configure(driverKey, driverCommand(cliPath));

  const path = join(file.root, dirname(file.path), '.gitattributes');
  const existing = Buffer.from((await files.stat(path)) ? await files.read(path) : []);
  const rule = `${attributePattern(basename(file.path))} merge=tunemap`;
  if (existing.toString().split(/\r?\n/).includes(rule)) return path;
  const lineEnd = existing.includes('\r\n') ? '\r\n' : '\n';
  const gap = existing.length === 0 || existing.toString().endsWith('\n') ? '' : lineEnd;
  await files.write(path, Buffer.concat([existing, Buffer.from(gap + rule + lineEnd)]));
  return path;
}

/** Each update of the extension has a new folder in `extensionsFolder`, which its driver must follow. */
export async function renewMergeDriver(
  file: GitFile,
  cliPath: string,
  extensionsFolder: string,
): Promise<void> {
  const [installed, current] = [await file.setting(driverKey), driverCommand(cliPath)];
  if (installed !== current && installed.includes(extensionsFolder)) await file.configure(driverKey, current);
}

/**
 * When a driver fails, git leaves our side with no markers, and adding that would drop all of theirs. So if
 * Tunemap has moved or cannot read the files, the command merges by line instead.
 */
function driverCommand(cliPath: string): string {
  const [node, cli] = [process.execPath, cliPath].map(
    (path) => `'${path.replaceAll("'", "'\\''").replaceAll('%', '%%')}'`,
  );
  // The variable makes VS Code's own executable act as Node.
  const byCell = `ELECTRON_RUN_AS_NODE=1 ${node} ${cli} merge --name=%P %O %A %B`;
  const byLine = 'git merge-file --diff3 -L ours -L base -L theirs %A %O %B';
  return `if [ -f ${cli} ]; then ${byCell}; s=$?; [ $s -le 1 ] && exit $s; fi; echo 'Tunemap could not merge by cell; merging by line.' >&2; ${byLine}`;
}

/** Matches this one name in the attributes file's folder. */
function attributePattern(name: string): string {
  return `/${name.replace(/[\\*?[]/g, '\\$&').replace(/\s/g, '[[:space:]]')}`;
}
