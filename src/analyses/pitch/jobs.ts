import type * as editorJobs from './editor-jobs';

export { writePitchTables } from './pitch-tables';

type EditorJobs = typeof editorJobs;

/** These need the corpus and TextGrid readers, and loading those on every worker would slow `tunemap pitch`. */
function loadedOnDemand<Name extends keyof EditorJobs>(name: Name): EditorJobs[Name] {
  const job = async (input: never, context: never) => (await import('./editor-jobs'))[name](input, context);
  return job as EditorJobs[Name];
}

export const surveySpeaker = loadedOnDemand('surveySpeaker');
export const inspectRow = loadedOnDemand('inspectRow');
export const pictureSound = loadedOnDemand('pictureSound');
export const findDoubtfulTracks = loadedOnDemand('findDoubtfulTracks');
export const writeCorpusTracks = loadedOnDemand('writeCorpusTracks');
