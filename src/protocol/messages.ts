import type { CorpusView } from '../analyses/open/corpus-view';
import type { Problem } from '../base/problem';
import type { Packed } from '../base/wire';
import type { CellEdit } from '../corpus/table/edits';
import type { LabelDefinition } from '../corpus/labels/label-set';
import type { MapRecipe, Positions } from '../corpus/maps/files';
import type { OpenClash } from '../corpus/table/working-copy';

export interface MapTab {
  name: string;
  /** Where it is kept: the maps folder, a column of the corpus, or only this machine's cache. */
  home: 'folder' | 'column' | 'cache';
  recipe?: Pick<MapRecipe, 'method' | 'settings' | 'seed'>;
  /** Set while it is being computed. */
  progress?: number;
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
    }
  | { type: 'unusable'; failure: Failure }
  | { type: 'problems'; problems: Problem[]; problemCount: number }
  | { type: 'cells'; edits: CellEdit[] }
  | { type: 'clashes'; clashes: OpenClash[] }
  | { type: 'labelSet'; definitions: LabelDefinition[] }
  | { type: 'maps'; tabs: MapTab[] }
  | { type: 'positions'; name: string; positions: Positions }
  | { type: 'settings'; settings: ViewSettings; preferences: Record<string, unknown> }
  | { type: 'command'; name: string; argument?: unknown }
  | { type: 'progress'; id: number; fraction: number; message?: string }
  | { type: 'response'; id: number; value?: unknown; failure?: Failure };

export type ToHost =
  | { type: 'ready' }
  | { type: 'request'; id: number; scope: string; method: string; input?: unknown }
  | { type: 'cancel'; id: number };
