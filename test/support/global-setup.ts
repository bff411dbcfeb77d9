import { delimiter } from 'node:path';
import { installFfmpeg } from '../../scripts/editor/install';

export default function setUp(): void {
  process.env.PATH += delimiter + installFfmpeg();
}
