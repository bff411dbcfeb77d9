import type { CorpusView } from '../analyses/open/corpus-view';
import type { Problem } from '../base/problem';
import type { Packed } from '../base/wire';
import type { Side } from '../corpus/compare/align';
import type { CellEdit } from '../corpus/table/edits';
import type { LabelDefinition } from '../corpus/labels/label-set';
import type { MapRecipe, Positions } from '../corpus/maps/files';
import type { OpenClash } from '../corpus/table/working-copy';
import type { CommandName } from './command-names';

export interface MapTab {
  name: string;
  /** Where it is kept: the maps folder, a column of the corpus, or only this machine's cache. */
  home: 'folder' | 'column' | 'cache';
  recipe?: Pick<MapRecipe, 'method' | 'settings' | 'seed'>;
  /** Set while it is being computed. */
  progress?: number;
  /** How many rows' values have changed since. Undefined if it has no record of them. */
  changedRows?: number;
}

/** The `tunemap.*` settings that the page acts on. */
export interface ViewSettings {
  advanceAfterLabelling: boolean;
  playOnSelect: boolean;
  suggestLabels: boolean;
  renderer: 'auto' | 'webgl' | 'software';
}

export interface Failure {
  message: string;
  /** Set if allowing this folder would help. */
  folder?: string;
  /** A file that the corpus names was not found, so naming their folder may help. */
  isNotFound?: boolean;
}

/** What the host tells a page to do, apart from the commands that a user can run. */
export type PageSignal =
  'versionMoved' | 'adoptListedKeys' | 'reviewBranch' | 'showProsodyModel' | 'showTriage';
export type PageCommand = CommandName | PageSignal;

/** The cells, the label set and the clashes change together, so that a page never shows half of a step. */
export interface EditedMessage {
  type: 'edited';
  edits: CellEdit[];
  definitions: LabelDefinition[];
  clashes: OpenClash[];
  /** Set if a step was undone or redone. */
  undone?: {
    direction: 'undo' | 'redo';
    title: string;
    rows: number[];
    column?: string;
    /** How many cells stay as they are, because someone has changed them since. */
    passedOver: number;
    madeOn?: 'row' | 'selection';
  };
}

export type ToWebview =
  | {
      type: 'corpus';
      fileName: string;
      readOnly: boolean;
      /** Rises each time the file is read, because rows may then have other numbers. */
      generation: number;
      view: Packed<CorpusView>;
      edits: CellEdit[];
      /** For each row of the generation before, its row now, or -1. */
      movedRows?: Int32Array;
      definitions: LabelDefinition[];
      clashes: OpenClash[];
      /** Of the marked clashes, where git can tell. */
      sideNames?: Record<Side, string>;
    }
  | EditedMessage
  /** Why the file, or labels.csv, cannot be read. Without a failure, both can be again. */
  | { type: 'unreadable'; failure?: Failure }
  | { type: 'problems'; problems: Problem[]; problemCount: number }
  | { type: 'maps'; tabs: MapTab[] }
  | { type: 'positions'; name: string; positions: Positions }
  | { type: 'settings'; settings: ViewSettings; preferences: Record<string, unknown> }
  | { type: 'command'; name: PageCommand; argument?: unknown }
  | { type: 'progress'; id: number; fraction: number; message?: string }
  | { type: 'response'; id: number; value?: unknown; failure?: Failure };

export type ToHost =
  | { type: 'ready' }
  | { type: 'request'; id: number; scope: string; method: string; input?: unknown }
  | { type: 'cancel'; id: number };
