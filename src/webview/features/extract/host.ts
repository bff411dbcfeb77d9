import type { CreateCorpusRequests } from '../../../protocol/extract';
import { connect } from '../../host/connection';

export const host = connect<CreateCorpusRequests>('extract');

export type Places = ReturnType<CreateCorpusRequests['places']>;
