import * as vscode from 'vscode';
import { version } from '../../package.json';
import { isFileNotFound, isFolderNotAllowed, isInputError, messageOf } from '../base/errors';
import type { Files } from '../base/files';
import type { Packed } from '../base/wire';
import type { Failure } from '../protocol/messages';
import type { JobRequest, RequestContext } from '../protocol/requests';
import { BackgroundJobs, type BackgroundOptions } from '../runtime/background';
import type { JobInput, JobName, JobOutput } from '../runtime/catalog';
import { createFiles } from '../runtime/files';
import { gitInUse } from '../runtime/run-git';
import { FolderAccess } from './folder-access';
import { withModelConsent } from './model-consent';
import { withOverwriteConsent } from './overwrite-consent';

/** What every part of the extension shares: files, jobs, and the ways to tell the user of a failure. */
export class Host {
  readonly log = vscode.window.createOutputChannel('Tunemap', { log: true });
  readonly version = version;
  readonly access: FolderAccess;
  private readonly jobs = new BackgroundJobs();
  /** Sound must never wait behind another job. */
  private readonly soundJobs = new BackgroundJobs(1);

  constructor(readonly context: vscode.ExtensionContext) {
    this.access = new FolderAccess(context.globalState);
    context.subscriptions.push(this.log, this.jobs, this.soundJobs);
  }

  /** Only inside the allowed folders. */
  get files(): Files {
    return createFiles(this.access.folders);
  }

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options: BackgroundOptions<Name> = {},
  ): Promise<JobOutput<Name>> {
    const workerPath = this.context.asAbsolutePath('dist/worker.js');
    const jobs = name === 'open.cutClip' ? this.soundJobs : this.jobs;
    const start = performance.now();
    const output = await withOverwriteConsent((overwrite) =>
      withModelConsent(this.access, (consent) =>
        jobs.run(
          { workerPath, allowedFolders: this.access.folders, overwrite, git: gitInUse() },
          name,
          Object.assign({}, input, consent),
          options,
        ),
      ),
    );
    this.log[options.quick ? 'debug' : 'info'](`${name} took ${Math.round(performance.now() - start)} ms`);
    return output;
  }

  /** The result is packed by the job's own thread, and passes through this one unread. */
  runForPage({ name, input, ...options }: JobRequest, context: RequestContext): Promise<Packed> {
    return this.run(name, input as never, {
      ...options,
      ...context,
      packed: true,
    }) as Promise<unknown> as Promise<Packed>;
  }

  /** Runs a job under a notification with a Cancel button. */
  async runWithProgress<Name extends JobName>(
    title: string,
    name: Name,
    input: JobInput<Name>,
    options: BackgroundOptions<Name> = {},
  ): Promise<JobOutput<Name>> {
    const location = vscode.ProgressLocation.Notification;
    return vscode.window.withProgress({ title, location, cancellable: true }, (progress, token) => {
      const cancel = new AbortController();
      token.onCancellationRequested(() => cancel.abort());
      let shown = 0;
      const onProgress = (fraction: number, message?: string): void => {
        progress.report({ message, increment: 100 * Math.max(0, fraction - shown) });
        shown = Math.max(shown, fraction);
      };
      return this.run(name, input, { ...options, onProgress, signal: cancel.signal });
    });
  }

  /** Logs an error, and gives what the user is to be told. */
  describe(error: unknown): Failure {
    if (isFolderNotAllowed(error)) return { message: error.message, folder: error.folder };
    if (isInputError(error)) this.log.warn(error.message);
    else if (!isCancellation(error)) this.log.error(error instanceof Error ? error : String(error));
    return { message: messageOf(error), isNotFound: isFileNotFound(error) };
  }

  /** Shows an error with the next step to take. Cancelling is not an error. */
  async report(error: unknown): Promise<void> {
    if (isCancellation(error)) return;
    const { message, folder } = this.describe(error);
    const steps = isInputError(error) ? [] : [folder ? 'Allow Folder…' : 'Show Log'];
    if (!(await vscode.window.showErrorMessage(asPlainText(message), ...steps))) return;
    if (folder) await this.access.ask(folder);
    else this.log.show();
  }
}

/** A notification turns `[text](command:…)` into a link, and a corpus's text must not make one. */
export function asPlainText(message: string): string {
  return message.replaceAll('](', '] (');
}

function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}
