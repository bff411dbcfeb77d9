// Half-written files and locks, which must not outlive a process that is interrupted.
import { rmSync } from 'node:fs';

const interruptions = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Each path that is in use, with whether making it succeeded. */
const inUse = new Set<{ path: string; made: Promise<unknown> }>();

/** Makes something at `path`, and deletes it if the process is interrupted before `use` has disposed of it. */
export async function withTemporary<Made, Result>(
  path: string,
  make: () => Promise<Made>,
  use: (made: Made) => Promise<Result>,
): Promise<Result> {
  // A listener runs only between computations, so one that stayed would make Ctrl-C wait for a long job.
  if (inUse.size === 0) for (const signal of interruptions) process.on(signal, onInterruption);
  const entry = { path, made: make() };
  inUse.add(entry);
  try {
    return await use(await entry.made);
  } finally {
    inUse.delete(entry);
    if (inUse.size === 0) stopListening();
  }
}

function stopListening(): void {
  for (const signal of interruptions) process.off(signal, onInterruption);
}

function onInterruption(signal: NodeJS.Signals): void {
  void deleteAll().finally(() => {
    stopListening();
    // Windows cannot send SIGHUP. Ending by a signal also stops a shell's loop over the command.
    process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
  });
}

async function deleteAll(): Promise<void> {
  for (const entry of inUse) {
    const [{ status }] = await Promise.allSettled([entry.made]);
    // A lock that could not be made, or has been given up, is somebody else's.
    if (status === 'fulfilled' && inUse.has(entry)) rmSync(entry.path, { recursive: true, force: true });
  }
}
