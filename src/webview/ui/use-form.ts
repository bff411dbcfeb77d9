import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import {
  rememberedOf,
  settleOptions,
  type Given,
  type Options,
  type Settled,
  type Values,
} from '../../base/options';
import { preference } from '../state/preferences';
import type { Binding } from './fields';
import { askForPaths } from './form';

/** Spread it into `OptionFields`. */
export interface Form<Declared> {
  options: Declared;
  values: Binding<Values>;
  /** What is chosen so far. */
  given: Partial<Given<Declared>>;
  /** Asks for any required file, checks the values, and remembers them for this corpus. */
  submit: (known?: Partial<Given<Declared>>) => Promise<Settled<Declared>>;
}

/** A dialog's values. They start as they were last submitted for this corpus, apart from those in `start`. */
export function useForm<Declared extends Options>(
  name: string,
  options: Declared,
  start?: Partial<Given<Declared>>,
): Form<Declared> {
  const memory = useMemo(() => preference<Values>(`form:${name}`, {}), [name]);
  const values = useSignal<Values>({ ...rememberedOf(options, memory.value), ...start });
  return {
    options,
    values,
    given: values.value as never,
    async submit(known) {
      const settled = settleOptions(options, await askForPaths(options, { ...values.value, ...known }));
      memory.value = rememberedOf(options, values.value);
      return settled;
    },
  };
}
