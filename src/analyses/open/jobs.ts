export { spliceDraft } from '../../corpus/table/draft';
export { cutClip, recordingsFolderOf } from './clip';
export { countChangedRows, readMaps, saveMap } from './maps';
export { openCorpus } from './open-corpus';
export { storePitchUnit } from './pitch-unit';
export { readShapes } from './shapes';
