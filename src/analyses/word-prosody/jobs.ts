export { evaluate, predict, render, train } from './folder-jobs';
export { renderWithTune } from './mean-tune';
export { ratingsOfCorpus, saveTrial, summariseRatings } from './ratings';
export { drawSentence, renderSentence } from './row-jobs';
