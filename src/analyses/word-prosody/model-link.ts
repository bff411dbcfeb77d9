// The record, in tunemap.json, of the model that filled a corpus of words.
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { hashOf } from '../../base/hash';
import { readCorpusSettings, saveCorpusSettings, storedPath } from '../../corpus/settings/settings';
import { findModel, parseModel, type ModelFile } from '../../learn/model';
import { contextModelSchema, type ContextModel } from './models/model';
import { nameModelOfTrials, ratingsPath } from './ratings-file';

/** Version 1 knew a model by `stamp`, a hash of its autoencoder. */
const linkSchema = z.union([
  z.object({ model: z.string(), id: z.string() }),
  z.object({ model: z.string(), stamp: z.string() }),
]);

type Link = z.infer<typeof linkSchema>;

export async function linkModel(files: Files, corpusPath: string, file: ModelFile): Promise<void> {
  const earlier = await readLink(files, corpusPath);
  if (earlier && !isLinked(file, earlier))
    await nameModelOfTrials(files, ratingsPath(corpusPath), await modelIdOfCorpus(files, corpusPath));
  const context = { model: storedPath(corpusPath, file.path), id: file.id };
  await saveCorpusSettings(files, corpusPath, { context });
}

/** The model that a corpus's embeddings belong to. */
export async function modelOfCorpus(files: Files, corpusPath: string): Promise<ContextModel> {
  const link = await requireLink(files, corpusPath);
  const file = await findLinked(files, corpusPath, link);
  if (file) return parseModel(file, contextModelSchema);
  const cause = (await files.stat(resolve(dirname(corpusPath), link.model)))
    ? `${link.model} has been trained again since it filled ${corpusPath}.`
    : `${link.model}, the model that filled ${corpusPath}, is not in the corpus's folder under any name.`;
  throw new InputError(`${cause} Bring that model back, or predict the corpus again.`);
}

/** Also if the model is gone. */
export async function modelIdOfCorpus(files: Files, corpusPath: string): Promise<string> {
  const link = await requireLink(files, corpusPath);
  return 'id' in link ? link.id : ((await findLinked(files, corpusPath, link))?.id ?? link.stamp);
}

function findLinked(files: Files, corpusPath: string, link: Link): Promise<ModelFile | undefined> {
  const path = resolve(dirname(corpusPath), link.model);
  return findModel(files, { path, corpusPath }, (file) => isLinked(file, link));
}

function isLinked(file: ModelFile, link: Link): boolean {
  if ('id' in link) return file.id === link.id;
  const { autoencoder } = contextModelSchema.safeParse(file.fields).data ?? {};
  return autoencoder !== undefined && hashOf(...autoencoder).startsWith(link.stamp);
}

async function readLink(files: Files, corpusPath: string): Promise<Link | undefined> {
  return linkSchema.safeParse((await readCorpusSettings(files, corpusPath)).context).data;
}

async function requireLink(files: Files, corpusPath: string): Promise<Link> {
  const link = await readLink(files, corpusPath);
  if (link) return link;
  throw new InputError(
    `tunemap.json names no model of prosody for ${corpusPath}. Run "Model Prosody in Context" first.`,
  );
}
