import type { Feature } from '../feature';
import { accents } from './accents';
import { wordProsody } from './word-prosody';
import { conventions } from './conventions';
import { exporting } from './export';
import { find } from './find';
import { inspect } from './inspect';
import { labelling } from './labelling';
import { maps } from './maps';
import { problems } from './problems';
import { queues } from './queues';
import { review } from './review';
import { table } from './table';
import { triage } from './triage';
import { classify } from './classify';

/** In the order of their buttons, banners and details. */
export const features: Feature[] = [
  problems,
  conventions,
  labelling,
  queues,
  find,
  review,
  table,
  inspect,
  maps,
  exporting,
  accents,
  classify,
  triage,
  wordProsody,
];
