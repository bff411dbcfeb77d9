import { parse } from 'node:path';
import * as vscode from 'vscode';
import { importOptions } from '../../../analyses/extract/import/options';
import { counted } from '../../../base/display-text';
import { unitNames } from '../../../corpus/contours/pitch-scale';
import type { CommandContext } from '../../feature';
import { showForm } from '../../form';
import { asPlainText } from '../../host';

const title = 'Import Table of Pitch Points';

export async function importTable({ host, editors, resource }: CommandContext): Promise<void> {
  const table =
    resource?.fsPath ?? (await host.access.pick({ kind: 'file', title, extensions: ['csv', 'tsv', 'txt'] }));
  if (table === undefined) return;
  await showForm(host, {
    title,
    about: 'Makes a corpus from a table with one row, or one column, for each pitch point.',
    action: 'Import',
    subject: table,
    options: {
      ...importOptions,
      out: { ...importOptions.out, suggestion: `${parse(table).name}-corpus.csv` },
    },
    async prepare(values) {
      const { columns, problem, unit } = await host.run(
        'extract.inspectTable',
        { table, ...values },
        { quick: true },
      );
      const others = columns.filter((name) => name !== values.fileColumn && name !== values.valueColumn);
      return {
        problem,
        fields: {
          fileColumn: { offers: columns },
          valueColumn: { offers: columns },
          by: { offers: columns.filter((name) => name !== values.valueColumn) },
          pointColumns: {
            offers: others,
            hidden: values.valueColumn !== undefined || (!problem && !values.pointColumns?.length),
          },
          unit:
            unit === 'unknown'
              ? {
                  unset: 'not known',
                  hint: 'The values do not show their unit. Without it there are shapes, but no semitones or Hz.',
                }
              : { unset: unit && !values.unit ? `${unitNames[unit]} (found)` : undefined },
          scale: { hidden: unit === 'hz' || values.unit !== undefined },
        },
      };
    },
    async run(input, context) {
      const { rowCount, notes } = await host.run('extract.importTable', { table, ...input }, context);
      void vscode.window.showInformationMessage(
        asPlainText([`Imported ${counted(rowCount, 'contour')}.`, ...notes].join(' ')),
      );
      await editors.open(vscode.Uri.file(input.out));
    },
  });
}
