import { basename } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../base/display-text';
import { isWouldReplace } from '../base/outputs';

const mostListed = 8;

/** Runs a job and, if it would replace work that cannot be had again, asks the user and runs it again. */
export async function withOverwriteConsent<Result>(
  run: (overwrite: string[]) => Promise<Result>,
  agreed: string[] = [],
): Promise<Result> {
  try {
    return await run(agreed);
  } catch (error) {
    if (!isWouldReplace(error)) throw error;
    await ask(error.wouldReplace);
    return withOverwriteConsent(run, [...agreed, ...error.wouldReplace]);
  }
}

async function ask(paths: readonly string[]): Promise<void> {
  const names = paths.map((path) => basename(path));
  const listed = [...names.slice(0, mostListed), ...(names.length > mostListed ? ['…'] : [])].join('\n');
  const [what, detail] =
    names.length === 1
      ? [
          names[0],
          'Tunemap did not write this file, or it has been changed since, and git holds no copy of it.',
        ]
      : [
          counted(names.length, 'file'),
          `Tunemap did not write these files, or they have been changed since, and git holds no copy of them.\n\n${listed}`,
        ];
  if (
    !(await vscode.window.showWarningMessage(`Replace ${what} for good?`, { modal: true, detail }, 'Replace'))
  )
    throw new DOMException('Nothing was replaced.', 'AbortError');
}
