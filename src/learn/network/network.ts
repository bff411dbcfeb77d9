import * as z from 'zod';
import { InputError } from '../../base/errors';
import { floatsSchema } from '../../formats/weights';
import { Arena } from '../../numeric/arena';
import { arenaMatrix } from '../../numeric/linear';
import type { Matrix } from '../../numeric/matrix';
import type { Random } from '../../numeric/random';
import { Tape, type Tensor } from './tape';

export type Parameter = Required<Tensor>;

/** Every parameter's values, in the order in which the layers were made. */
export const weightsSchema = z.array(floatsSchema);
export type Weights = z.infer<typeof weightsSchema>;

/** Holds the parameters of the layers made with it. Make every layer before the first pass. */
export class Network {
  readonly arena = new Arena();
  readonly parameters: Parameter[] = [];

  constructor(readonly random: Random) {}

  /** Starts uniform between `-spread` and `spread`. */
  parameter(rows: number, columns: number, spread: number): Parameter {
    const { data } = arenaMatrix(this.arena, rows, columns);
    for (let at = 0; at < data.length; at++) data[at] = spread * (2 * this.random.uniform() - 1);
    const parameter = { rows, columns, data, gradient: arenaMatrix(this.arena, rows, columns) };
    this.parameters.push(parameter);
    return parameter;
  }

  /** A pass without gradients or dropout. Its memory grows with its rows, so give large inputs in parts. */
  predict(pass: (tape: Tape) => Tensor): Matrix {
    return this.arena.scoped(() => {
      const { rows, columns, data } = pass(new Tape(this.arena, false));
      return { rows, columns, data: data.slice() };
    });
  }

  /** The sum of the pass's losses, without gradients or dropout. */
  measure(pass: (tape: Tape) => void): number {
    return this.lossOf(new Tape(this.arena, false), pass);
  }

  /** Adds the gradient of the pass's losses to the parameters' gradients, and gives the losses' sum. */
  differentiate(pass: (tape: Tape) => void): number {
    return this.lossOf(new Tape(this.arena, true), pass);
  }

  save(): Weights {
    return this.parameters.map(({ data }) => data.slice());
  }

  load(weights: Weights): void {
    const fits =
      weights.length === this.parameters.length &&
      this.parameters.every(({ data }, index) => data.length === weights[index].length);
    if (!fits) throw new InputError('The saved weights do not fit the model. Train it again.');
    this.parameters.forEach(({ data }, index) => data.set(weights[index]));
  }

  private lossOf(tape: Tape, pass: (tape: Tape) => void): number {
    return this.arena.scoped(() => {
      pass(tape);
      tape.backward();
      return tape.loss;
    });
  }
}
