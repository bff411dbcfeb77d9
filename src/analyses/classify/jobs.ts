export { enrolVoices } from './enrol';
export { evaluateModel } from './evaluate';
export { importRttm } from './import-rttm';
export { saveModel } from './model';
export { predictRows } from './predict';
export { rankByVoice } from './rank';
export { trainModel } from './train';
