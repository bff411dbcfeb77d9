import type { ComponentChildren, InputHTMLAttributes } from 'preact';

/** A signal fits. */
export interface Binding<Value> {
  value: Value;
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
}

type InputExtras = Pick<
  InputHTMLAttributes,
  'required' | 'placeholder' | 'maxLength' | 'autofocus' | 'min' | 'max' | 'step' | 'list' | 'disabled'
>;

export function Field({ label, hint, children }: FieldProps & { children: ComponentChildren }) {
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

export function TextField({
  label,
  hint,
  bind,
  type = 'text',
  ...rest
}: FieldProps & InputExtras & { bind: Binding<string>; type?: 'text' | 'color' | 'search' }) {
  return (
    <Field label={label} hint={hint}>
      <input
        {...rest}
        type={type}
        spellcheck={false}
        value={bind.value}
        onInput={(event) => (bind.value = event.currentTarget.value)}
      />
    </Field>
  );
}

/** An empty field is NaN. */
export function NumberField({
  label,
  hint,
  bind,
  type = 'number',
  ...rest
}: FieldProps & InputExtras & { bind: Binding<number>; type?: 'number' | 'range' }) {
  // Text that is half typed, such as "0.", must not be replaced by its number.
  const show = (input: HTMLInputElement | null): void => {
    if (input && !Object.is(input.valueAsNumber, bind.value)) input.valueAsNumber = bind.value;
  };
  return (
    <Field label={label} hint={hint}>
      <input
        step="any"
        {...rest}
        type={type}
        data-value={bind.value}
        ref={show}
        onInput={(event) => (bind.value = event.currentTarget.valueAsNumber)}
      />
    </Field>
  );
}

export type Option<Id> = Id | { id: Id; title: string };

export function SelectField<Id extends string>({
  label,
  hint,
  bind,
  ...rest
}: FieldProps & { bind: Binding<Id>; options: readonly Option<Id>[]; required?: boolean }) {
  return (
    <Field label={label} hint={hint}>
      <Select bind={bind} {...rest} />
    </Field>
  );
}

export function Select<Id extends string>({
  bind,
  options,
  name,
  required,
}: {
  bind: Binding<Id>;
  options: readonly Option<Id>[];
  name?: string;
  required?: boolean;
}) {
  return (
    <select
      aria-label={name}
      required={required}
      value={bind.value}
      onChange={(event) => (bind.value = event.currentTarget.value as Id)}
    >
      {options.map((option) => {
        const { id, title } = typeof option === 'string' ? { id: option, title: option } : option;
        return (
          <option key={id} value={id}>
            {title}
          </option>
        );
      })}
    </select>
  );
}

export function Checkbox({ bind, children }: { bind: Binding<boolean>; children: ComponentChildren }) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={bind.value}
        onChange={(event) => (bind.value = event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

export function binding<Value>(current: Value, set: (value: Value) => void): Binding<Value> {
  return Object.defineProperty({} as Binding<Value>, 'value', { get: () => current, set });
}

/** Binds one member of an object that a signal holds. */
export function member<Whole, Key extends keyof Whole>(whole: Binding<Whole>, key: Key): Binding<Whole[Key]> {
  return binding(whole.value[key], (value) => (whole.value = { ...whole.value, [key]: value }));
}
