export { chooseSegments } from './choose';
export { proposeComparisons, recordComparison, withdrawComparison } from './comparisons';
export { findSimilar } from './likeness';
export { scoreCorpus } from './rescore';
export { timelineOf } from './timeline';
export { exportTracks } from './tracks';
export { trainArousal } from './train';
export { triageFolder } from './triage';
