import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { max } from 'd3-array';

/**
 * Has the installed extension log the pauses of its event loop, and its process's memory, which includes its
 * workers'. The function gives the most of each since it was last called.
 */
export function watchHost(profile: string): () => { pauseMs: number; peakMB: number } {
  const log = join(profile, 'host.log');
  const installed = readdirSync(join(profile, 'extensions')).find((name) => name.startsWith('tunemap'));
  const probe = `{
    let [last, tick] = [Date.now(), 0];
    setInterval(() => {
      const late = Date.now() - last - 5;
      if (late > 10 || tick++ % 10 === 0)
        require('fs').appendFileSync(${JSON.stringify(log)}, late + ' ' + process.memoryUsage.rss() + '\\n');
      last = Date.now();
    }, 5);
  }`;
  appendFileSync(join(profile, 'extensions', installed, 'dist/extension.cjs'), `\n${probe}`);
  writeFileSync(log, '');
  return () => {
    const samples = readFileSync(log, 'utf8')
      .split('\n')
      .map((line) => line.split(' ').map(Number));
    writeFileSync(log, '');
    const [pauseMs, bytes] = [0, 1].map((field) => max(samples, (sample) => sample[field]) ?? 0);
    return { pauseMs, peakMB: Math.round(bytes / 2 ** 20) };
  };
}
