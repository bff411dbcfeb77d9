// Finds the programs that the tests drive, and installs into .tools whichever is missing.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';

const codeServerVersion = '4.114.0';

export const root = resolve(import.meta.dirname, '../..');
export const toolsFolder = process.env.TUNEMAP_TOOLS ?? join(root, '.tools');

export function onPath(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

function installWithApt(...packages: string[]): void {
  run('apt-get', 'update', '--quiet');
  run('apt-get', 'install', '--yes', '--quiet', '--no-install-recommends', ...packages);
}

function installWithConda(conda: string, folder: string, name: string): void {
  run(conda, 'create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', name);
}

/** VS Code, served to a browser. */
export function installCodeServer(): string {
  const folder = join(toolsFolder, 'code-server');
  const binary = join(folder, 'bin', 'code-server');
  if (existsSync(binary)) return binary;
  const conda = onPath('micromamba', 'mamba', 'conda');
  console.log(`Installing code-server into ${folder}`);
  if (conda) {
    installWithConda(conda, folder, 'code-server>=4.101');
  } else {
    const platform = `${process.platform === 'darwin' ? 'macos' : 'linux'}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
    const name = `v${codeServerVersion}/code-server-${codeServerVersion}-${platform}.tar.gz`;
    mkdirSync(folder, { recursive: true });
    run(
      'curl',
      '--fail',
      '--location',
      '--output',
      `${folder}.tar.gz`,
      `https://github.com/coder/code-server/releases/download/${name}`,
    );
    run('tar', '--extract', '--file', `${folder}.tar.gz`, '--directory', folder, '--strip-components', '1');
  }
  return binary;
}

/** The folder that holds ffmpeg. */
export function installFfmpeg(): string {
  const folder = join(toolsFolder, 'ffmpeg');
  const present = onPath('ffmpeg', join(folder, 'bin', 'ffmpeg'));
  if (present) return dirname(present);
  const conda = onPath('micromamba', 'mamba', 'conda');
  if (onPath('apt-get') && process.getuid?.() === 0) installWithApt('ffmpeg');
  else if (conda) installWithConda(conda, folder, 'ffmpeg');
  else if (onPath('brew')) run('brew', 'install', 'ffmpeg');
  else throw new Error('The tests need ffmpeg, and there is no apt-get, conda or brew to install it with.');
  return dirname(onPath('ffmpeg') ?? join(folder, 'bin', 'ffmpeg'));
}

export function installBrowser(): string {
  const present = onPath('chromium', 'chromium-browser', 'google-chrome');
  if (present) return present;
  if (onPath('apt-get') && process.getuid?.() === 0) {
    installWithApt('chromium', 'fonts-dejavu-core');
    return which.sync('chromium');
  }
  if (!existsSync(chromium.executablePath())) run('npx', 'playwright-core', 'install', 'chromium');
  return chromium.executablePath();
}

export function installWine(): { wine: string; wineserver: string } {
  if (!onPath('wine')) {
    if (!onPath('apt-get') || process.getuid?.() !== 0) throw new Error('Install Wine, and run this again.');
    installWithApt('wine', 'wine64');
  }
  return { wine: which.sync('wine'), wineserver: which.sync('wineserver') };
}

/** node.exe, in the version that the oldest supported VS Code has. */
export function installWindowsNode(): string {
  const folder = join(toolsFolder, 'windows-node');
  const binary = join(folder, 'node.exe');
  if (existsSync(binary)) return binary;
  const conda = onPath('micromamba');
  if (!conda) throw new Error(`Install micromamba, or put Windows' node.exe in ${folder}.`);
  const source = ['--channel', 'conda-forge', '--platform', 'win-64', '--no-deps'];
  run(conda, 'create', '--yes', '--prefix', folder, ...source, 'nodejs=22');
  return binary;
}
