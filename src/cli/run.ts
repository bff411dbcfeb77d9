import { fileURLToPath } from 'node:url';
import type { Outputs } from '../base/outputs';
import type { JobInput, JobName, JobOutput } from '../runtime/catalog';
import type { Environment } from '../runtime/environment';
import { createFiles } from '../runtime/files';
import { createServices, runJob } from '../runtime/run-job';

export const files = createFiles();

const environment: Environment = {
  workerPath: fileURLToPath(new URL('worker.js', import.meta.url)),
  threads: Number(process.env.TUNEMAP_THREADS) || undefined,
};

/** Runs a job, with its progress on standard error if that is a terminal. */
export async function run<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  seed?: number,
): Promise<JobOutput<Name>> {
  const showLine = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  };
  try {
    return await runJob(environment, name, input, {
      seed,
      onProgress: (fraction, message = '') => showLine(`${Math.round(100 * fraction)}% ${message}`),
    });
  } finally {
    showLine('');
  }
}

export function allowOverwriting(): void {
  environment.overwrite = true;
}

export function outputs(): Outputs {
  return createServices(environment).outputs;
}

/** Writes to the file, or to standard output if none is named. */
export async function writeOutput(path: string | undefined, content: string | Uint8Array): Promise<void> {
  if (path === undefined) return void process.stdout.write(content);
  await outputs().write([{ path, content }]);
  console.error(`Wrote ${path}.`);
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, undefined, 2));
}
