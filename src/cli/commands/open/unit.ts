import { Argument, type Command } from 'commander';
import { pitchUnits, unitChoices, type PitchUnit } from '../../../corpus/contours/pitch-scale';
import { loadCorpus } from '../../../corpus/table/corpus';
import { files, run } from '../../run';
import { unknownUnitNote } from '../../unknown-unit';

export function define(command: Command): void {
  const units = unitChoices.map(
    (choice) => `  ${choice.id.padEnd(12)}${'description' in choice ? choice.description : choice.title}`,
  );
  command
    .description('Print the unit of the pitch values, or store it with the corpus')
    .argument('<data>', 'the corpus CSV')
    .addArgument(new Argument('[unit]', 'what the values are in; they stay as they are').choices(pitchUnits))
    .addHelpText('after', `\nUnits:\n${units.join('\n')}`)
    .action(async (path: string, unit?: PitchUnit) => {
      if (unit) return run('open.storePitchUnit', { corpus: { path }, unit });
      const { contours } = await loadCorpus(files, { path });
      console.log(contours.unit);
      if (contours.unit !== 'unknown') return;
      console.error(unknownUnitNote(path));
      process.exitCode = 1;
    });
}
