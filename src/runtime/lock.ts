import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import pRetry from 'p-retry';
import { withTemporary } from './temporary';

/** A lock that has not been renewed for this long was left by a process that was killed. */
const staleMs = 10_000;
const longestWaitMs = 120_000;

/** Windows also refuses a new lock while the last one is still being deleted. */
const takenCodes = process.platform === 'win32' ? ['ELOCKED', 'EPERM'] : ['ELOCKED'];

/** Waits until no other Tunemap, on any machine, works on the file at this physical path. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  // Loaded late, because it takes over the process's signals.
  const { lock } = (await import('proper-lockfile')).default;
  const name = createHash('sha1').update(basename(path).normalize()).digest('hex').slice(0, 12);
  const lockfilePath = join(dirname(path), `.tunemap-${name}.lock`);
  // A lock can be lost, as when a laptop sleeps. The writer then finds the file changed, and starts again.
  const options = { lockfilePath, realpath: false, stale: staleMs, onCompromised: () => undefined };
  let hasStarted = false;
  const attempt = (): Promise<Result> =>
    withTemporary(
      lockfilePath,
      () => lock(path, options),
      (release) => {
        hasStarted = true;
        return work().finally(() => release().catch(() => undefined));
      },
    );
  return pRetry(attempt, {
    retries: Infinity,
    minTimeout: 10,
    maxTimeout: 200,
    randomize: true,
    maxRetryTime: longestWaitMs,
    shouldRetry: ({ error }) =>
      !hasStarted && takenCodes.includes((error as NodeJS.ErrnoException).code ?? ''),
  });
}
