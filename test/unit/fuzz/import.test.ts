import { it } from 'vitest';
import { convertTable } from '../../../src/analyses/extract/import/convert';
import { parseTable } from '../../../src/formats/csv/read';
import { fuzz } from '../../support/fuzz';

it('imports a damaged table of points, or says why not', async () => {
  const samples = [
    'file,start,end,point,f0\na,0,1,1,100\na,0,1,2,NA\nb,0,1,1,90.5\n',
    'id;X1;X2;X3\na;1,5;2;3\nb;4;5;\n',
  ];
  await fuzz(samples, (bytes) => convertTable(parseTable(bytes, 'points.csv', ['file', 'id']), {}));
});
