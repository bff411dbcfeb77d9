export { evaluate, predict, render, train } from './folder-jobs';
export { hearWithTune } from './mean-tune';
export { ratingsOfCorpus, saveTrial, summariseRatings } from './ratings';
export { drawSentence, hearSentence } from './row-jobs';
