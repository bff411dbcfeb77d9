export { writeCorpusTracks } from './corpus-tables';
export { findDoubtfulTracks } from './doubtful';
export { pictureSound } from './picture';
export { inspectRow, surveySpeaker } from './row';
