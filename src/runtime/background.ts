import { rm } from 'node:fs/promises';
import workerpool from 'workerpool';
import type { JobInput, JobName, JobOptions, JobOutput } from './catalog';
import type { Environment } from './environment';
import type { JobEvent } from './worker';

export interface BackgroundOptions<Name> extends JobOptions<Name> {
  /** Aborting stops the job's thread, wherever it is, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Reuses a warm worker, which aborting does not stop. For jobs of well under a second. */
  quick?: boolean;
  /** Gives the output as `pack` makes it. */
  packed?: boolean;
}

/** Runs jobs on other threads, so that the calling one stays free. */
export class BackgroundJobs {
  private warm?: workerpool.Pool;

  constructor(private readonly warmWorkers = 2) {}

  async run<Name extends JobName>(
    environment: Environment,
    name: Name,
    input: JobInput<Name>,
    { seed, onProgress, onPartial, signal, quick, packed }: BackgroundOptions<Name> = {},
  ): Promise<JobOutput<Name>> {
    signal?.throwIfAborted();
    // A long job gets a thread of its own, whose end gives its memory back.
    const pool = quick
      ? (this.warm ??= createPool(environment, this.warmWorkers))
      : createPool(environment, 1);
    const stop = (): void => void (quick || pool.terminate(true));
    const unfinished: string[] = [];
    const on = (event: JobEvent): void => {
      if (event.kind === 'unfinished') return void unfinished.push(event.path);
      if (signal?.aborted) return;
      if (event.kind === 'progress') onProgress?.(event.fraction, event.message);
      else onPartial?.(event.value as never);
    };
    signal?.addEventListener('abort', stop);
    try {
      return (await pool.exec('runJob', [environment, name, input, { seed, packed, quick }], {
        on,
      })) as JobOutput<Name>;
    } catch (error) {
      // A thread that is stopped cannot tidy up after itself.
      if (!quick) await pool.terminate(true);
      await Promise.allSettled(unfinished.map((path) => rm(path)));
      signal?.throwIfAborted();
      if (!(error instanceof workerpool.TerminateError)) throw error;
      throw new Error(
        'The computation stopped unexpectedly, perhaps for lack of memory. Nothing was changed.',
        { cause: error },
      );
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
    }
  }

  dispose(): void {
    void this.warm?.terminate(true);
  }
}

function createPool({ workerPath }: Environment, maxWorkers: number): workerpool.Pool {
  return workerpool.pool(workerPath, { maxWorkers, workerType: 'thread', workerTerminateTimeout: 20 });
}
