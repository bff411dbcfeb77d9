import type { MapSettings } from '../analyses/map/settings';
import type { Packed } from '../base/wire';
import type { CellEdit } from '../corpus/table/edits';
import type { LabelChange } from '../corpus/labels/changes';
import type { RowChange } from '../corpus/table/row-changes';
import type { ClashEffects } from '../corpus/table/working-copy';
import type { Sound } from '../formats/audio/sound';
import type { JobName } from '../runtime/catalog';
import type { CommandName } from './command-names';

export interface JobRequest {
  name: JobName;
  input: object;
  seed?: number;
  /** Runs on a worker that is kept warm. For jobs of well under a second, which are not cancelled. */
  quick?: boolean;
}

export interface PathRequest {
  kind: 'file' | 'folder' | 'save';
  title: string;
  /** A name or path to start from, relative to the corpus. */
  suggestion?: string;
  extensions?: string[];
}

/** One step to undo. */
export interface EditRequest extends ClashEffects {
  /** As it would follow "Undo". */
  title: string;
  cells: readonly CellEdit[];
  labels?: readonly LabelChange[];
  /** These two show once the corpus has been read again, as a new generation. */
  removeRows?: readonly number[];
  restoreRows?: readonly RowChange[];
  /** The one whose row numbers the cells use. By default the latest. */
  generation?: number;
  /** Set for a label in the column that the user chose. Undoing turns back to both. */
  madeOn?: 'row' | 'selection';
}

/** What any page may ask of the host. */
export interface PageRequests {
  runJob(request: JobRequest): Packed;
  /** Asks the user for a path, which jobs may then use. */
  pickPath(request: PathRequest): string | undefined;
  allowFolder(folder: string): boolean;
  /** Opens a file that a job has written. */
  openFile(path: string): void;
  /** Runs a Tunemap command, by its name without `tunemap.`. */
  runCommand(name: CommandName): void;
}

/** What the map editor may ask of the host. */
export interface EditorRequests {
  /** As `runJob`, with the open corpus and its unsaved edits added to the input. */
  runCorpusJob(request: JobRequest): Packed;
  edit(step: EditRequest): void;
  /** As the workbench's own key would, but after every edit that was sent before it. */
  moveInHistory(direction: 'undo' | 'redo'): void;
  /** While the fence is up, undo reaches only the steps made since. */
  setUndoFence(isUp: boolean): void;
  cell(place: { row: number; column: string }): string;
  clip(row: number): Sound;
  /** Asks for the folder of recordings and notes it in tunemap.json. False if the user gives none. */
  locateRecordings(): boolean;
  openAsText(line?: number): void;
  setPreference(preference: { name: string; value: unknown }): void;
  /** Shortcuts without a modifier must be off while the user types anywhere else. */
  setFocused(focused: boolean): void;
  /** The corpus is on the screen, so work that was held back for that can start. */
  notePainted(): void;
  /** Gives the new tab's name at once; the map follows in `positions` messages. */
  newMap(request: { name: string; settings: MapSettings; seed?: number; rows?: Uint32Array }): string;
  renameMap(names: { from: string; to: string }): void;
  /** Also cancels a map that is being computed. */
  deleteMap(name: string): void;
  /** Resolves when it is made and stored. */
  remakeMap(name: string): void;
  placeRows(name: string): void;
  /** As `runCorpusJob`, with the named map added to the input. */
  runMapJob(request: JobRequest & { map: string }): Packed;
}

type Method = (input: never) => unknown;

export interface RequestContext {
  signal: AbortSignal;
  onProgress: (fraction: number, message?: string) => void;
}

/** The host's side of an interface of requests. Each takes at most one input. */
export type Handlers<Requests> = {
  [Name in keyof Requests]: Requests[Name] extends Method
    ? (
        input: Parameters<Requests[Name]>[0],
        context: RequestContext,
      ) => ReturnType<Requests[Name]> | PromiseLike<ReturnType<Requests[Name]>>
    : never;
};

/** The webview's side of an interface of requests. */
export type Calls<Requests> = {
  [Name in keyof Requests]: Requests[Name] extends Method
    ? (
        ...input: [...Parameters<Requests[Name]>, context?: Partial<RequestContext>]
      ) => Promise<ReturnType<Requests[Name]>>
    : never;
};
