import * as z from 'zod';
import type { Settled } from '../../base/options';
import { optionsShape } from '../../formats/options-schema';
import { inputOptions, labelOptions, type evaluationOptions } from './options';

export const inputSchema = z.object(optionsShape(inputOptions));
export type InputSettings = z.infer<typeof inputSchema>;

export const labelSchema = z.object(optionsShape(labelOptions));
export type LabelSettings = z.infer<typeof labelSchema>;

export const toneKinds = ['accent', 'boundary'] as const;
export type ToneKind = (typeof toneKinds)[number];

/** The label of a syllable that has no accent or boundary. One that is not labelled yet has the empty label. */
export const noTone = 'none';

/** Where a corpus of syllables keeps each kind of label. */
export const toneColumns: Record<ToneKind, string> = { accent: 'label', boundary: 'boundary' };

export type ToneMethod = Settled<typeof evaluationOptions>['method'];
export type Split = NonNullable<Settled<typeof evaluationOptions>['split']>;
