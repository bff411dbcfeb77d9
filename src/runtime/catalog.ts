import type { JobContext } from '../base/job';

/** Loaded on demand, so that a run pays only for its own analysis. */
export const analyses = {
  open: () => import('../analyses/open/jobs'),
  map: () => import('../analyses/map/jobs'),
  extract: () => import('../analyses/extract/jobs'),
  pitch: () => import('../analyses/pitch/jobs'),
  suggest: () => import('../analyses/suggest/jobs'),
  review: () => import('../analyses/review/jobs'),
  export: () => import('../analyses/export/jobs'),
  accents: () => import('../analyses/accents/jobs'),
  classify: () => import('../analyses/classify/jobs'),
  triage: () => import('../analyses/triage/jobs'),
  'word-prosody': () => import('../analyses/word-prosody/jobs'),
};

/** Where the tasks that read recordings are. A worker that does nothing else is spared loading the analysis. */
export const taskModules: Record<string, (() => Promise<unknown>) | undefined> = {
  'pitch.firstPass': () => import('../signal/pitch/passes'),
  'pitch.secondPass': () => import('../signal/pitch/passes'),
  'speech.timbre': () => import('../speech/speakers/timbres'),
  'triage.duration': () => import('../analyses/triage/piece'),
  'triage.piece': () => import('../analyses/triage/piece'),
};

export type Analysis = keyof typeof analyses;
type JobsOf<Name extends Analysis> = Awaited<ReturnType<(typeof analyses)[Name]>>;

/** `analysis.export`, such as `map.computeMap`. */
export type JobName = { [Name in Analysis]: `${Name}.${keyof JobsOf<Name> & string}` }[Analysis];

type JobNamed<Name> = Name extends `${infer Owner extends Analysis}.${infer Export}`
  ? JobsOf<Owner>[Export & keyof JobsOf<Owner>]
  : never;

export type JobInput<Name> =
  JobNamed<Name> extends (input: infer Input, context: never) => unknown ? Input : never;
export type JobOutput<Name> =
  JobNamed<Name> extends (input: never, context: never) => infer Output ? Awaited<Output> : never;
export type JobPartial<Name> =
  JobNamed<Name> extends (input: never, context: JobContext<infer Partial>) => unknown ? Partial : never;

export interface JobOptions<Name> {
  /** Default 0. */
  seed?: number;
  onProgress?: (fraction: number, message?: string) => void;
  onPartial?: (value: JobPartial<Name>) => void;
}
