import type { Failure } from '../../protocol/messages';

export class HostError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
