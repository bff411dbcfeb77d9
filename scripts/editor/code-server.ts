import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { installCodeServer, root } from './install';

export interface CodeServer {
  url: string;
  stop(): void;
}

export interface ServerOptions {
  /** Holds the settings and the installed extension. */
  profile: string;
  settings: Record<string, unknown>;
  /** Without one, anybody on this machine can use the editor. */
  password?: string;
  /** How long a window that has lost its connection can come back. */
  graceSeconds?: number;
  /** Further .vsix files. */
  alsoInstall?: string[];
}

/** Installs tunemap.vsix into the profile, and serves VS Code on a free local port. */
export async function startCodeServer({
  profile,
  settings,
  password,
  graceSeconds,
  alsoInstall = [],
}: ServerOptions): Promise<CodeServer> {
  const binary = installCodeServer();
  mkdirSync(join(profile, 'User'), { recursive: true });
  writeFileSync(join(profile, 'User', 'settings.json'), JSON.stringify(settings));
  const common = [
    '--user-data-dir',
    profile,
    '--extensions-dir',
    join(profile, 'extensions'),
    '--config',
    join(profile, 'config.yaml'),
  ];
  // An empty gallery keeps the editor from asking the network about extensions.
  const env = {
    ...process.env,
    // conda's launcher takes the first Node on the path, and needs its own.
    PATH: `${dirname(binary)}${delimiter}${process.env.PATH}`,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
    CODE_SERVER_RECONNECTION_GRACE_TIME: graceSeconds?.toString(),
    TUNEMAP_CACHE: join(profile, 'cache'),
  };
  const installs = [join(root, 'tunemap.vsix'), ...alsoInstall].flatMap((path) => [
    '--install-extension',
    path,
  ]);
  execFileSync(binary, [...common, ...installs, '--force'], { env });

  const options = [
    '--auth',
    password ? 'password' : 'none',
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
  ];
  const server = spawn(binary, [...common, ...options], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const url = await new Promise<string>((resolve, reject) => {
    server.once('exit', (code) => reject(new Error(`code-server stopped with code ${code}.`)));
    server.stdout.on('data', (text: Buffer) => {
      const address = /listening on (http:\S+)/.exec(text.toString())?.[1];
      if (address) resolve(address);
    });
  });
  // The launcher is a wrapper, so its whole process group is stopped.
  return { url, stop: () => void process.kill(-Number(server.pid), 'SIGKILL') };
}
