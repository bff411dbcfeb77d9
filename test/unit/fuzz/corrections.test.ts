import { it } from 'vitest';
import { applyCorrections, parseCorrections, withoutShifts } from '../../../src/signal/pitch/corrections';
import { restate } from '../../../src/signal/pitch/restate';
import { fuzz } from '../../support/fuzz';

it('applies damaged pitch corrections or refuses them clearly', async () => {
  const track = {
    startSeconds: 0,
    stepSeconds: 0.1,
    f0Hz: new Float32Array(20).fill(150, 5),
    voicing: new Float32Array(20),
  };
  await fuzz(
    ['halve 0.41-0.62; unvoice 1.2-1.3', 'pitch 0.1-0.9 210 180,5 Hz', 'Double -0,5 – 1;'],
    (bytes) =>
      applyCorrections(
        track,
        withoutShifts(restate(track, parseCorrections(new TextDecoder().decode(bytes)))),
      ),
  );
});
