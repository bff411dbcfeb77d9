// Runs the command line's tests on Windows' Node under Wine, in folders with spaces and accents, and with git
// converting line ends. The arguments go to vitest.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installWindowsNode, installWine, root, toolsFolder } from './editor/install';
import { relayGit } from './wine/git-relay';

const { wine, wineserver } = installWine();
const nodeExe = installWindowsNode();
const scratch = mkdtempSync(join(tmpdir(), 'tunemap-wine-'));
const [temporary, requests] = ['Données de Zoë', 'git'].map((name) => join(scratch, name));
for (const folder of [temporary, requests]) mkdirSync(folder);

const env = {
  ...process.env,
  WINEPREFIX: join(toolsFolder, 'wine'),
  WINEDEBUG: '-all',
  // Wine reads file names in the locale's encoding.
  LC_ALL: 'C.UTF-8',
  TMPDIR: temporary,
  TUNEMAP_TEST_NODE: join(scratch, 'node'),
  TUNEMAP_TEST_AUTOCRLF: 'true',
};

// Node under Wine cannot use a Unix pipe, so its output goes through files.
const launcher = `#!/bin/sh
export TUNEMAP_GIT_REQUESTS='${requests}' TUNEMAP_GIT_PATH="$PATH" PATH='${process.env.PATH}' LC_ALL=C.UTF-8
output=$(mktemp -d)
'${wine}' '${nodeExe}' --require '${join(root, 'scripts/wine/ask-for-git.cjs')}' "$@" </dev/null >"$output/1" 2>"$output/2"
status=$?
cat "$output/1"
# Debian's launcher asks for its 32-bit half, which is not needed.
sed '/^it looks like wine32 is missing/,/^apt-get install wine32/d' "$output/2" >&2
rm -r "$output"
exit $status
`;
writeFileSync(env.TUNEMAP_TEST_NODE, launcher, { mode: 0o755 });

const quietly = (program: string, ...args: string[]): void =>
  void execFileSync(program, args, { env, stdio: 'ignore' });
const relay = relayGit(requests, { nodeExe, launcher: env.TUNEMAP_TEST_NODE });
mkdirSync(env.WINEPREFIX, { recursive: true });
// Without this, each command would wait for Wine to start.
quietly(wineserver, '--persistent');
try {
  quietly(wine, 'winecfg', '-v', 'win10');
  const version = ['-p', 'process.platform + " " + process.version'];
  console.log(`Node: ${execFileSync(env.TUNEMAP_TEST_NODE, version, { env }).toString()}`);
  const selection = process.argv.length > 2 ? process.argv.slice(2) : ['test/cli'];
  const tests = spawn('npx', ['vitest', 'run', '--project', 'unit', ...selection], { env, stdio: 'inherit' });
  process.exitCode = ((await once(tests, 'exit')) as [number | null])[0] ?? 1;
} finally {
  relay.close();
  quietly(wineserver, '--kill');
  rmSync(scratch, { recursive: true, force: true });
}
