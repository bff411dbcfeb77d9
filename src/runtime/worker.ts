// The entry point of every worker thread: it runs a whole job for the editor, or one task of a job.
import { constants, getPriority, setPriority } from 'node:os';
import workerpool from 'workerpool';
import { findTask } from '../base/pool';
import { pack } from '../base/wire';
import { analyses, taskModules, type Analysis, type JobInput, type JobName } from './catalog';
import type { Environment } from './environment';
import { unfinishedFiles } from './replace';
import { createServices, runJob } from './run-job';

export type JobEvent =
  | { kind: 'progress'; fraction: number; message?: string }
  | { kind: 'partial'; value: unknown }
  | { kind: 'unfinished'; path: string };

/** Enough for a long job to give way to the editor, and not so much that other programs starve it. */
const niceness = 5;

const emit = (event: JobEvent): void => workerpool.workerEmit(event);

unfinishedFiles.subscribe((path) => emit({ kind: 'unfinished', path: path as string }));

workerpool.worker({
  async runJob(
    environment: Environment,
    name: JobName,
    input: JobInput<JobName>,
    { seed, packed, quick }: { seed?: number; packed?: boolean; quick?: boolean },
  ) {
    // Only on Linux is a priority a thread's own. The threads that the job starts inherit it.
    if (!quick && process.platform === 'linux')
      setPriority(Math.min(getPriority() + niceness, constants.priority.PRIORITY_LOW));
    const output = await runJob(environment, name, input, {
      seed,
      onProgress: (fraction, message) => emit({ kind: 'progress', fraction, message }),
      onPartial: (value) => emit({ kind: 'partial', value }),
    });
    return packed ? pack(output) : output;
  },

  async runTask(environment: Environment, analysis: Analysis, name: string, input: unknown) {
    await (taskModules[name] ?? analyses[analysis])();
    return findTask(name).run(input, createServices(environment));
  },
});
