// Git for Windows needs a shell that does not run under Wine, and Node under Wine cannot wait for a Linux
// program. So ask-for-git.cjs leaves each call in a folder, and this answers it with Linux's git.
import { execFile } from 'node:child_process';
import { readFileSync, renameSync, watch, writeFileSync, type FSWatcher } from 'node:fs';
import { join } from 'node:path';

export function relayGit(folder: string, node: { nodeExe: string; launcher: string }): FSWatcher {
  /** Wine's drive Z: is the root. A merge driver that names Windows' Node has to start it through Wine. */
  const forLinux = (argument: string): string =>
    (argument.startsWith('Z:') ? argument.replaceAll('\\', '/') : argument)
      .replaceAll('Z:/', '/')
      .replaceAll(node.nodeExe, node.launcher);
  const seen = new Set<string>();

  return watch(folder, (_, name) => {
    if (!name?.endsWith('.call') || seen.has(name)) return;
    seen.add(name);
    const path = join(folder, name);
    const { args, PATH } = JSON.parse(readFileSync(path, 'utf8')) as { args: string[]; PATH: string };
    const options = {
      env: { ...process.env, PATH, LC_ALL: 'C' },
      encoding: 'latin1',
      maxBuffer: Infinity,
    } as const;
    execFile('git', args.map(forLinux), options, (error, stdout, stderr) => {
      writeFileSync(`${path}.part`, JSON.stringify({ code: error?.code, stdout, stderr }));
      renameSync(`${path}.part`, `${path}.answer`);
    });
  });
}
