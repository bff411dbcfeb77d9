import { accents } from './accents';
import { wordProsody } from './word-prosody';
import { extract } from './extract';
import { open } from './open';
import { blind } from './blind';
import { rename } from './rename';
import { review } from './review';
import { triage } from './triage';
import { classify } from './classify';

/** A feature's name here is the scope of its requests. */
export const features = { open, extract, review, rename, blind, accents, classify, triage, wordProsody };
