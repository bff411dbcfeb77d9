import type { Cache, Files } from './files';
import type { Outputs } from './outputs';
import type { Pretrained } from './pretrained';

export interface Services {
  files: Files;
  cache: Cache;
  outputs: Outputs;
  pretrained: Pretrained;
}

/** A piece of a job that runs on a worker. Its input and output are copied, except for shared memory. */
export interface Task<Input, Output> {
  readonly name: string;
  run(input: Input, services: Services): Output | Promise<Output>;
}

export interface Pool {
  /** How many tasks run at once. Results must not depend on it. */
  readonly size: number;
  run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
}

const tasks = new Map<string, Task<unknown, unknown>>();

/** Call at a module's top level: a worker learns a job's tasks by importing the job. */
export function defineTask<Input, Output>(
  name: string,
  run: (input: Input, services: Services) => Output | Promise<Output>,
): Task<Input, Output> {
  const task = { name, run };
  tasks.set(name, task);
  return task;
}

export function findTask(name: string): Task<unknown, unknown> {
  const task = tasks.get(name);
  if (!task) throw new Error(`No task is named ${name}.`);
  return task;
}

/** Runs a task on every input, and gives the outputs in the same order. */
export function runAll<Input, Output>(
  pool: Pool,
  task: Task<Input, Output>,
  inputs: readonly Input[],
  onProgress?: (fraction: number) => void,
): Promise<Output[]> {
  let done = 0;
  return Promise.all(
    inputs.map(async (input) => {
      const output = await pool.run(task, input);
      onProgress?.(++done / inputs.length);
      return output;
    }),
  );
}
