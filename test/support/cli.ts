import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { cacheForTests } from './folders';

export const cliPath = resolve(import.meta.dirname, '../../dist/cli.js');

/** `npm run test:wine` names Windows' Node here. */
export const node = process.env.TUNEMAP_TEST_NODE ?? process.execPath;
export const isOnWindows = process.platform === 'win32' || node !== process.execPath;

/** Runs the built command line. */
export function tunemap(args: string[], { cwd = undefined as string | undefined, env = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(node, [cliPath, ...args], {
    cwd,
    env: { ...process.env, TUNEMAP_CACHE: cacheForTests(), ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return { status, stdout, stderr };
}
