import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { drawSample, type Sample, type SampleRequest } from '../../corpus/raters/second-opinion';

export async function sampleCorpus(
  input: SampleRequest & { corpus: CorpusSource },
  { files, seed }: JobContext,
): Promise<Sample> {
  return drawSample(await loadCorpus(files, input.corpus), input, seed);
}
