import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { cliPath } from '../../test/support/cli';
import { folderWith } from '../../test/support/folders';

/** Workers load this too, and the main thread ends last. */
const reportUsage =
  'data:text/javascript,process.on("exit",()=>process.getBuiltinModule("fs").writeSync(3,"\\n"+JSON.stringify(process.resourceUsage())))';

/** Runs the built command line as a whole process. Without `cache`, its cache starts empty. */
export function measureCommand(args: string[], { cwd, cache }: { cwd?: string; cache?: string } = {}) {
  const cacheFolder = cache ?? folderWith();
  const command = [process.execPath, '--import', reportUsage, cliPath, ...args];
  const start = performance.now();
  // A process inherits its parent's memory as its peak, so a small shell stands between.
  const { status, output } = spawnSync('sh', ['-c', '"$@"; exit $?', 'sh', ...command], {
    cwd,
    env: { ...process.env, TUNEMAP_CACHE: cacheFolder },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (!cache) rmSync(cacheFolder, { recursive: true });
  if (status !== 0)
    throw new Error(`tunemap ${args.slice(0, 2).join(' ')} ended with ${status}: ${output[2]}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(output[3].split('\n').at(-1));
  return {
    seconds,
    processorSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMB: Math.round(usage.maxRSS / 1024),
  };
}
