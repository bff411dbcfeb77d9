import type { CorpusAudit, OpenedCorpus, OpenRequest } from '../../analyses/open/open-corpus';
import { readMergeBase } from '../../runtime/git';
import { nameSides } from '../../runtime/merge-sides';
import type { Host } from '../host';
import { findGit } from '../features/review/find-git';

/** Resolves as soon as there is enough to show; `audit` follows. */
export async function readCorpus(
  host: Host,
  request: OpenRequest,
): Promise<{ opened: OpenedCorpus; audit: Promise<CorpusAudit> }> {
  const { bytes, path } = request.corpus;
  // Plain conflict markers do not say what the rows were before, but git knows.
  const mayHaveMarkers = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('<<<<<<<');
  const [mergeBase, sides] = mayHaveMarkers
    ? await findGit().then(() => Promise.all([readMergeBase(path), nameSides(path)]))
    : [];
  return new Promise((resolve, reject) => {
    const audit: Promise<CorpusAudit> = host.run(
      'open.openCorpus',
      { ...request, mergeBase, sides },
      { onPartial: (opened) => resolve({ opened, audit }) },
    );
    audit.catch(reject);
  });
}
