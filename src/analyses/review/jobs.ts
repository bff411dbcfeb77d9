export { findChanges, rowsToRestore } from './changes';
export { checkCorpus } from './check';
export { labelInVersion } from './history';
export { importLabels, textColumnsOf } from './import-labels';
export { hasOpenSample } from './open-sample';
export { compareRaters, voteByMajority } from './raters';
export { sampleCorpus } from './sample';
