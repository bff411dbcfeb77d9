import { computed } from '@preact/signals';
import { current, field, ports, update } from './store';

export const settings = field('settings');
const preferences = field('preferences');

/** A value that is remembered for this corpus, on this machine. It must be JSON. */
export function preference<Value>(name: string, initial: Value): { value: Value } {
  const stored = computed(() => (preferences.value[name] ?? initial) as Value);
  return {
    get value() {
      return stored.value;
    },
    set value(value) {
      update({ preferences: { ...current().preferences, [name]: value } });
      void ports.setPreference({ name, value });
    },
  };
}
