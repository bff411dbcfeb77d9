import { sum } from 'd3-array';
import { arenaMatrix, multiplyInto } from '../../numeric/linear';
import type { Matrix } from '../../numeric/matrix';
import type { Random } from '../../numeric/random';
import { address, type Tape, type Tensor } from './tape';

export type Activation = 'tanh' | 'relu';

/** `input` times `weights`, plus the row `bias`. */
export function affine(tape: Tape, input: Tensor, weights: Tensor, bias: Tensor): Tensor {
  const { arena } = tape;
  const ones = arenaMatrix(arena, input.rows, 1);
  ones.data.fill(1);
  const output = tape.output(input.rows, weights.columns, (gradient) => {
    if (input.gradient)
      multiplyInto(arena, input.gradient, gradient, weights, { transposeRight: true, add: true });
    if (weights.gradient)
      multiplyInto(arena, weights.gradient, input, gradient, { transposeLeft: true, add: true });
    if (bias.gradient) multiplyInto(arena, bias.gradient, ones, gradient, { transposeLeft: true, add: true });
  });
  multiplyInto(arena, output, ones, bias);
  multiplyInto(arena, output, input, weights, { add: true });
  return output;
}

export function activate(tape: Tape, input: Tensor, activation: Activation): Tensor {
  const count = input.data.length;
  const output = tape.output(input.rows, input.columns, (gradient) => {
    if (!input.gradient) return;
    tape.kernel[`${activation}Backward`](address(input.gradient), address(output), address(gradient), count);
  });
  tape.kernel[`${activation}Forward`](address(input), address(output), count);
  return output;
}

/** `first + factor × second`, of one shape. */
export function add(tape: Tape, first: Tensor, second: Tensor, factor = 1): Tensor {
  const output = tape.output(first.rows, first.columns, (gradient) => {
    addScaled(tape, first.gradient, gradient, 1);
    addScaled(tape, second.gradient, gradient, factor);
  });
  output.data.set(first.data);
  addScaled(tape, output, second, factor);
  return output;
}

/** The identity, whose gradient is turned round (Ganin and Lempitsky 2015). */
export function reverseGradient(tape: Tape, input: Tensor, strength: number): Tensor {
  const output = tape.output(input.rows, input.columns, (gradient) =>
    addScaled(tape, input.gradient, gradient, -strength),
  );
  output.data.set(input.data);
  return output;
}

/** In training, zeroes a share of the values and scales up the rest. */
export function dropout(tape: Tape, input: Tensor, share: number, random: Random): Tensor {
  if (!tape.training) return input;
  const count = input.data.length;
  const mask = arenaMatrix(tape.arena, input.rows, input.columns);
  for (let at = 0; at < count; at++) mask.data[at] = Number(random.uniform() >= share) / (1 - share);
  const output = tape.output(input.rows, input.columns, (gradient) => {
    if (input.gradient)
      tape.kernel.addProduct(address(input.gradient), address(gradient), address(mask), count);
  });
  tape.kernel.addProduct(address(output), address(input), address(mask), count);
  return output;
}

/** These rows, which may repeat. A row of -1 gives zeros. */
export function gather(tape: Tape, input: Tensor, rows: ArrayLike<number>): Tensor {
  const { columns } = input;
  const output = tape.output(rows.length, columns, (gradient) => {
    if (!input.gradient) return;
    for (let index = 0; index < rows.length; index++) {
      if (rows[index] >= 0) addRun(input.gradient, rows[index] * columns, gradient, index * columns, columns);
    }
  });
  for (let index = 0; index < rows.length; index++) {
    if (rows[index] >= 0) addRun(output, index * columns, input, rows[index] * columns, columns);
  }
  return output;
}

/** For each list, the sum of these rows. An empty list gives zeros. */
export function gatherSums(tape: Tape, input: Tensor, lists: readonly (readonly number[])[]): Tensor {
  const { columns } = input;
  const eachRun = (visit: (inInput: number, inOutput: number) => void): void =>
    lists.forEach((rows, index) => rows.forEach((row) => visit(row * columns, index * columns)));
  const output = tape.output(lists.length, columns, (gradient) =>
    eachRun((inInput, inOutput) => {
      if (input.gradient) addRun(input.gradient, inInput, gradient, inOutput, columns);
    }),
  );
  eachRun((inInput, inOutput) => addRun(output, inOutput, input, inInput, columns));
  return output;
}

/** Side by side. */
export function concatenate(tape: Tape, parts: readonly Tensor[]): Tensor {
  const { rows } = parts[0];
  const columns = sum(parts, (part) => part.columns);
  const eachRun = (visit: (part: Tensor, inPart: number, inWhole: number) => void): void => {
    let inWhole = 0;
    for (let row = 0; row < rows; row++) {
      for (const part of parts) {
        visit(part, row * part.columns, inWhole);
        inWhole += part.columns;
      }
    }
  };
  const output = tape.output(rows, columns, (gradient) =>
    eachRun((part, inPart, inWhole) => {
      if (part.gradient) addRun(part.gradient, inPart, gradient, inWhole, part.columns);
    }),
  );
  eachRun((part, inPart, inWhole) => addRun(output, inWhole, part, inPart, part.columns));
  return output;
}

function addScaled(tape: Tape, total: Matrix | undefined, values: Matrix, factor: number): void {
  if (!total) return;
  if (total.data.length !== values.data.length) throw new RangeError('The tensors differ in shape.');
  tape.kernel.addScaled(address(total), address(values), factor, values.data.length);
}

function addRun(
  { data: to }: Matrix,
  toStart: number,
  { data: from }: Matrix,
  fromStart: number,
  count: number,
): void {
  for (let at = 0; at < count; at++) to[toStart + at] += from[fromStart + at];
}
