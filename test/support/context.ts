import { createCache } from '../../src/runtime/cache';
import { createFiles } from '../../src/runtime/files';
import { createOutputs } from '../../src/runtime/outputs';
import { createPretrained } from '../../src/runtime/pretrained';
import { cacheForTests } from './folders';

/** A job context whose tasks run on this thread. */
export function jobContext({
  seed = 0,
  threads = 1,
  partial = (_value: any): unknown => _value,
  cache = createCache(cacheForTests()),
  overwrite = undefined as true | undefined,
} = {}): any {
  const files = createFiles(undefined, cache);
  const outputs = createOutputs(files, cache, overwrite);
  const services = { files, cache, outputs, pretrained: createPretrained(files, cache) };
  const pool = { size: threads, run: async (task, input) => task.run(input, services) };
  return { ...services, pool, seed, partial, progress: () => undefined };
}
