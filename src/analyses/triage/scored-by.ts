// Which model scored a corpus. The `scored_by` cells hold its path, and tunemap.json what it held.
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import type { Files } from '../../base/files';
import { readCorpusSettings, saveCorpusSettings, storedPath } from '../../corpus/settings/settings';
import type { Corpus } from '../../corpus/table/corpus';
import { findModel, openModel } from '../../learn/model';

const ruleName = 'rule';
const idsSchema = z.record(z.string(), z.string()).catch({});

export function scoredByCell(corpusPath: string, modelPath: string | undefined): string {
  return modelPath === undefined ? ruleName : storedPath(corpusPath, modelPath);
}

export function isScoredByModel(corpus: Corpus): boolean {
  return modelCell(corpus) !== undefined;
}

export async function recordScoringModel(files: Files, corpusPath: string, path?: string): Promise<void> {
  if (path === undefined) return;
  const { id } = await openModel(files, { path }, 'arousal', 'classifier');
  const modelIds = { ...(await readIds(files, corpusPath)), [storedPath(corpusPath, path)]: id };
  await saveCorpusSettings(files, corpusPath, { modelIds });
}

/** Its path today. Undefined if the rule scored, or the model is gone or has been trained again. */
export async function findScoringModel(files: Files, corpus: Corpus): Promise<string | undefined> {
  const cell = modelCell(corpus);
  if (cell === undefined) return undefined;
  const path = resolve(dirname(corpus.path), cell);
  const id: string | undefined = (await readIds(files, corpus.path))[cell];
  const place = { path, corpusPath: corpus.path };
  return (await findModel(files, place, (file) => (id === undefined ? file.path === path : file.id === id)))
    ?.path;
}

function modelCell(corpus: Corpus): string | undefined {
  const cell = corpus.texts('scored_by').find((text) => text !== '');
  return cell === ruleName ? undefined : cell;
}

async function readIds(files: Files, corpusPath: string): Promise<Record<string, string>> {
  return idsSchema.parse((await readCorpusSettings(files, corpusPath)).modelIds);
}
