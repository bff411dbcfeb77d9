import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import type { CorpusView } from '../../analyses/open/corpus-view';
import type { Problem } from '../../base/problem';
import type { Side } from '../../corpus/compare/align';
import type { LabelDefinition } from '../../corpus/labels/definition';
import type { Proposal } from '../../corpus/labels/labels';
import type { Positions } from '../../corpus/maps/files';
import type { OpenClash } from '../../corpus/table/working-copy';
import type { Ragged } from '../../numeric/ragged';
import type { Failure, MapTab, ViewSettings } from '../../protocol/messages';

export interface OpenCorpus extends Omit<CorpusView, 'columns'> {
  fileName: string;
  readOnly: boolean;
  /** Row numbers from another generation mean nothing. */
  generation: number;
  /** For each row of the generation before, its row now, or -1. */
  movedRows?: Int32Array;
  /** Of the marked clashes, where git can tell. */
  sideNames?: Record<Side, string>;
}

/** Values to leave out, or the range of numbers to keep. */
export type ColumnFilter = { hidden: ReadonlySet<string> } | { min: number; max: number };

export interface QueueAction {
  title: string;
  /** `index` is the row's place in `rows`. The queue then moves on. */
  run?: (row: number, index: number) => void;
}

/** Rows to hear one after another. A label key labels the current row and moves on. */
export interface Queue {
  title: string;
  rows: readonly number[];
  /** Where the queue is about cells, each one's column. Label keys then write there. */
  columns?: readonly string[];
  /** Why the row is in the queue. It is drawn again when a signal that it reads changes. */
  explain?: (row: number, index: number) => ComponentChildren;
  /** Opens the list of the row's nearest neighbours, as evidence. */
  showsNeighbours?: boolean;
  /** For a judgement that a model's guess must not sway. */
  hidesSuggestions?: boolean;
  /** Its cells are clashes: no filter hides them, and a label given here settles one. */
  isOfClashes?: boolean;
  /** On Enter. */
  accept?: QueueAction;
  /** On R. */
  reject?: QueueAction;
  /** Carries it on after the file was read again, from the place that it had. Without this, it ends if its rows have moved. */
  resume?: (index: number) => void;
}

export interface OpenProposal extends Proposal {
  /** The renames and merges that it has been through, each with the label that it had before. */
  relabelled?: readonly { title: string; from: string }[];
}

export interface ProposalSet {
  column: string;
  /** Who proposes them, such as "the contours" or "the SVM". */
  source: string;
  proposals: readonly OpenProposal[];
}

export interface Panel {
  title: string;
  /** Beside the map, below it, or in place of the whole editor, whose keys are then off. */
  place: 'side' | 'bottom' | 'cover';
  Content: FunctionComponent;
}

export interface Notice {
  kind: 'info' | 'error' | 'progress';
  message: string;
  fraction?: number;
  action?: { title: string; run: () => unknown };
}

/** All that the page knows, as one value. What follows from it, such as the rows that a key acts on, is not kept. */
export interface PageState {
  corpus: OpenCorpus | undefined;
  /** Why the corpus or labels.csv cannot be read just now. */
  unreadable: Failure | undefined;
  /** In semitones, with NaN for gaps. */
  contours: Ragged;
  /** The columns of text and numbers, without those that hold lists. */
  columnNames: readonly string[];
  /** By folded name, with the unsaved edits. */
  columns: ReadonlyMap<string, readonly string[]>;
  /** The rows of labels.csv, with unsaved changes. */
  definitions: readonly LabelDefinition[];
  clashes: readonly OpenClash[];
  /** As the file was when it was read. `problems` are the first of `problemCount`. */
  audit: { problems: Problem[]; problemCount: number };
  /** Rises with every edit, undo and reload. */
  revision: number;
  settings: ViewSettings;
  preferences: Readonly<Record<string, unknown>>;

  search: string;
  filters: ReadonlyMap<string, ColumnFilter>;
  /** The row that is shown and heard. */
  focus: number | undefined;
  /** The rows picked together, by lasso or otherwise. */
  picked: readonly number[];
  isPickLabelled: boolean;
  /** Set while the selection is played through. Each run has its own. */
  playThrough: symbol | undefined;
  /** The rows that had the focus before, the latest last. */
  trail: readonly number[];
  /** Rows that were passed over. They come round again only when all others are labelled. */
  skipped: ReadonlySet<number>;
  queue: Queue | undefined;
  queueIndex: number;
  /** In the blind sample's order. One past its last row when it is finished. */
  blindPlace: number;
  /** Set while a stretch of the pitch track is selected, to which Delete then belongs. */
  unvoiceStretch: (() => unknown) | undefined;

  /** From the model that learns in the background. */
  learntProposals: ProposalSet | undefined;
  /** From models that the user ran. These come first. */
  offeredProposals: readonly ProposalSet[];
  /** The suggestion that the user has been shown for the focus. Relearning does not change it. */
  shownProposal: (OpenProposal & Omit<ProposalSet, 'proposals'>) | undefined;

  /** A column to colour the map by, or empty for the labels. */
  colorColumn: string;
  /** A name for each row, to colour the map by in place of any column. */
  proposedGroups: readonly string[] | undefined;
  /** A colour to draw around a row, such as its label's before a change. By the feature that asks for it. */
  marks: Readonly<Record<string, ReadonlyMap<number, string>>>;
  /** If either is set, the map fades all other rows. Neither selects any. */
  highlightedRows: readonly number[] | undefined;
  highlightedLabel: string | undefined;
  tabs: readonly MapTab[];
  positionsByMap: ReadonlyMap<string, Positions>;

  /** At most one in each place. */
  openPanels: Partial<Record<Panel['place'], Panel>>;
  dialog: VNode | undefined;
  notices: ReadonlyMap<unknown, Notice>;
  /** For screen readers only. */
  announcement: string;
}

export const initialState: PageState = {
  corpus: undefined,
  unreadable: undefined,
  contours: { values: new Float32Array(), offsets: new Uint32Array(1) },
  columnNames: [],
  columns: new Map(),
  definitions: [],
  clashes: [],
  audit: { problems: [], problemCount: 0 },
  revision: 0,
  settings: { advanceAfterLabelling: true, playOnSelect: true, suggestLabels: false, renderer: 'auto' },
  preferences: {},
  search: '',
  filters: new Map(),
  focus: undefined,
  picked: [],
  isPickLabelled: false,
  playThrough: undefined,
  trail: [],
  skipped: new Set(),
  queue: undefined,
  queueIndex: 0,
  blindPlace: 0,
  unvoiceStretch: undefined,
  learntProposals: undefined,
  offeredProposals: [],
  shownProposal: undefined,
  colorColumn: '',
  proposedGroups: undefined,
  marks: {},
  highlightedRows: undefined,
  highlightedLabel: undefined,
  tabs: [],
  positionsByMap: new Map(),
  openPanels: {},
  dialog: undefined,
  notices: new Map(),
  announcement: '',
};
