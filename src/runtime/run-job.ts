import { availableParallelism } from 'node:os';
import type workerpool from 'workerpool';
import type { JobContext } from '../base/job';
import type { Pool, Services, Task } from '../base/pool';
import { createCache } from './cache';
import {
  analyses,
  type Analysis,
  type JobInput,
  type JobName,
  type JobOptions,
  type JobOutput,
} from './catalog';
import type { Environment } from './environment';
import { createFiles } from './files';
import { createOutputs } from './outputs';
import { createPretrained } from './pretrained';
import { useGit } from './run-git';

const progressIntervalMs = 100;

type AnyJob = (input: unknown, context: JobContext<never>) => unknown;

/** Runs a job on this thread, and its tasks on workers that live as long as the job. */
export async function runJob<Name extends JobName>(
  environment: Environment,
  name: Name,
  input: JobInput<Name>,
  { seed = 0, onProgress, onPartial }: JobOptions<Name> = {},
): Promise<JobOutput<Name>> {
  const [analysis, exportName] = (name as string).split('.') as [Analysis, string];
  const size = environment.threads ?? availableParallelism();
  let workers: Promise<workerpool.Pool> | undefined;
  const pool: Pool = {
    size,
    async run<Input, Output>(task: Task<Input, Output>, taskInput: Input) {
      workers ??= startWorkers(environment, size);
      return (await (await workers).exec('runTask', [environment, analysis, task.name, taskInput])) as Output;
    },
  };

  let reportedAt = -Infinity;
  const progress = (fraction: number, message?: string): void => {
    if (!onProgress || performance.now() - reportedAt < progressIntervalMs) return;
    reportedAt = performance.now();
    onProgress(fraction, message);
  };

  try {
    const jobs = (await analyses[analysis]()) as unknown as Record<string, AnyJob>;
    const context = {
      ...createServices(environment),
      pool,
      seed,
      progress,
      partial: onPartial ?? (() => undefined),
    };
    return (await jobs[exportName](input, context)) as JobOutput<Name>;
  } finally {
    void workers?.then((started) => started.terminate(true));
  }
}

/** Loaded with the first task, since the shortest commands have none. */
async function startWorkers({ workerPath }: Environment, maxWorkers: number): Promise<workerpool.Pool> {
  const { default: library } = await import('workerpool');
  return library.pool(workerPath, { maxWorkers, workerType: 'thread', workerTerminateTimeout: 20 });
}

export function createServices(environment: Environment): Services {
  if (environment.git !== undefined) useGit(environment.git);
  const cache = createCache();
  const files = createFiles(environment.allowedFolders, cache);
  const outputs = createOutputs(files, cache, environment.overwrite);
  return { files, cache, outputs, pretrained: createPretrained(files, cache) };
}
