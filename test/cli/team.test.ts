import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { extract } from '../../src/analyses/extract/jobs';
import { resolveConflictMarkers } from '../../src/corpus/compare/markers';
import { applyEdits } from '../../src/corpus/table/edits';
import { formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { createRandom } from '../../src/numeric/random';
import { nameSides } from '../../src/runtime/merge-sides';
import { tunemap } from '../support/cli';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { repositoryIn } from '../support/git';
import { gridOf, pitchFile } from '../support/praat';
import { corpusOf, recordsOf } from '../support/tables';

const people = ['first', 'second', 'third'];
const words = ['no', 'no', 'not', 'now', 'no', 'never'];
const wordSeconds = 0.4;
const turns = 12;
const contourOf = (row: Record<string, string>): string =>
  ['start', 'end', 'f0', 'f0_ref', 'dur', 'intensity', 'f0_check'].map((column) => row[column]).join(' ');

/**
 * Each person has a branch. A turn is some work on it, and at times a merge or rebase on main, which then follows.
 * Each label is new and names its word, so the result is checked by row number, with none of Tunemap's matching.
 */
it.each([1, 2, 3])('loses, doubles and moves no label of three people (seed %i)', async (seed) => {
  const random = createRandom(seed);
  const recordings = folderWith({
    'a.Pitch': pitchFile(range(240).map((frame) => 180 + 40 * Math.sin(frame / 9))),
  });
  const { folder, git, attempt, commit } = repositoryIn(folderWith());
  const path = join(folder, 'data.csv');
  const rowsIn = (revision: string) => recordsOf(corpusOf(git('show', `${revision}:data.csv`)));
  const current = () => corpusOf(readFileSync(path));
  const extracted = new Set<string>();
  const seen = { clashes: 0, movedAndLabelled: 0, merge: 0, rebase: 0 };

  async function extractWith(times: number[][]): Promise<void> {
    const intervals = times.map(([start, end], word): [number, number, string] => [start, end, words[word]]);
    writeFileSync(join(recordings, 'a.TextGrid'), formatTextGrid(gridOf(2.4, { words: intervals })));
    await extract({ folder: recordings, out: path, settings: { unit: 'word' } }, jobContext());
    for (const row of recordsOf(current())) extracted.add(contourOf(row));
  }
  const placeOf = (word: number): number[] =>
    [word * wordSeconds + random.below(8) / 100, (word + 1) * wordSeconds - random.below(8) / 100].map(
      (time) => Number(time.toFixed(2)),
    );

  async function work(person: string, turn: number): Promise<void> {
    const [moved, labelled] = [random.below(words.length), random.below(words.length)];
    const times = recordsOf(current()).map(({ start, end }) => [Number(start), Number(end)]);
    await extractWith(times.with(moved, placeOf(moved)));
    const cells = [{ row: labelled, column: 'label', value: `${labelled} ${person} ${turn}` }];
    commit(`Turn ${turn}`, { 'data.csv': applyEdits(current().table, { cells }) }, person);
  }

  async function keepOwnSide(): Promise<void> {
    const { own } = await nameSides(path);
    const { bytes, clashes } = await resolveConflictMarkers(readFileSync(path), path);
    const merged = corpusOf(bytes);
    seen.clashes += clashes.length;
    const cells = clashes.map((clash) => ({
      row: merged.rowOf(clash.key),
      column: clash.column,
      value: clash[own],
    }));
    writeFileSync(path, applyEdits(merged.table, { cells }));
    git('add', 'data.csv');
  }

  async function integrate(person: string): Promise<void> {
    const [base, own, others] = [git('merge-base', 'main', person).trim(), person, 'main'].map(rowsIn);
    const way = random.below(2) === 0 ? 'merge' : 'rebase';
    seen[way]++;
    const run = (...args: string[]) => attempt('-c', 'core.editor=true', way, ...args);
    for (let step = run('main'); step.status !== 0; step = run('--continue')) await keepOwnSide();

    const merged = rowsIn(person);
    expect(merged.map(({ word }) => word)).toEqual(words);
    merged.forEach((row, word) => {
      const [isLabelled, isMoved] = [({ label }) => label, contourOf].map(
        (read) => (side: typeof base) => read(side[word] as any) !== read(base[word] as any),
      );
      expect(row.label).toBe((isLabelled(own) ? own : others)[word].label);
      expect(extracted).toContain(contourOf(row));
      if (isMoved(own) !== isMoved(others))
        expect(contourOf(row)).toBe(contourOf((isMoved(own) ? own : others)[word]));
      if (isMoved(others) && isLabelled(own)) seen.movedAndLabelled++;
    });
    git('branch', '--force', 'main', person);
  }

  await extractWith(words.map((_, word) => placeOf(word)));
  expect(tunemap(['install-merge-driver', 'data.csv'], { cwd: folder }).status).toBe(0);
  commit('Add the corpus');
  for (const person of people) git('branch', person);
  for (const turn of range(turns + people.length)) {
    const person = people[turn < turns ? random.below(people.length) : turn - turns];
    git('switch', person);
    git('config', 'user.name', person);
    await work(person, turn);
    if (turn >= turns || random.below(2) === 0) await integrate(person);
  }
  expect(Object.entries(seen).filter(([, count]) => count === 0)).toEqual([]);
});
