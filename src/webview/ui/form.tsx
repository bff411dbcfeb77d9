// The one way to ask for a job's options: a field for each, made from its declaration.
import { useSignal } from '@preact/signals';
import {
  defaultOf,
  holds,
  type Choice,
  type NumberOption,
  type Option,
  type Options,
  type PathOption,
  type TextOption,
  type Values,
} from '../../base/options';
import type { FieldContext, FieldContexts } from '../../protocol/form';
import { page } from '../host/connection';
import { Button } from './button';
import { binding, Checkbox, NumberField, SelectField, TextField, type Binding } from './fields';
import './form.css';

interface FormProps<Declared> {
  options: Declared;
  values: Binding<Values>;
  fields?: FieldContexts<Declared>;
  /** Only these, for a form with sections. */
  only?: readonly (keyof Declared)[];
  /** Paths inside this folder are shown from there. */
  home?: string;
}

export function OptionFields<Declared extends Options>({
  options,
  values,
  fields = {},
  only = Object.keys(options),
  home,
}: FormProps<Declared>) {
  const shown = (only as string[]).filter(
    (key) => !fields[key]?.hidden && holds(options[key].when, options, values.value),
  );
  const fieldsOf = (place: Option['field']) =>
    shown
      .filter((key) => options[key].field === place)
      .map((key) => (
        <OptionField
          key={key}
          option={options[key]}
          fallback={defaultOf(options[key], options, values.value)}
          bind={binding(values.value[key], (value) => (values.value = { ...values.value, [key]: value }))}
          context={fields[key] ?? {}}
          home={home}
        />
      ));
  const advanced = fieldsOf('advanced');
  // A remembered setting must not act from behind a closed fold.
  const isOpen = useSignal(
    shown.some((key) => options[key].field === 'advanced' && isSet(values.value[key])),
  );
  return (
    <>
      {fieldsOf(undefined)}
      {advanced.length > 0 && (
        <details
          class="more-settings"
          open={isOpen.value}
          onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}
          onInvalidCapture={({ currentTarget }) => (currentTarget.open = true)}
        >
          <summary>More settings</summary>
          <div class="fields">{advanced}</div>
        </details>
      )}
    </>
  );
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined;
}

interface FieldProps<Declared, Value> {
  option: Declared;
  /** Undefined leaves the option to its default. */
  bind: Binding<Value | undefined>;
  fallback: Value | undefined;
  context: FieldContext;
  home?: string;
}

function OptionField(props: FieldProps<Option, unknown>) {
  const { option, context } = props;
  const Field = {
    switch: SwitchField,
    number: AmountField,
    text: context.offers ? ChoiceField : 'keywords' in option ? KeywordField : NameField,
    list: context.offers ? ChoicesField : NamesField,
    choice: ChoiceField,
    choices: ChoicesField,
    path: PathField,
  }[option.kind];
  return <Field {...(props as FieldProps<never, never>)} />;
}

function hintOf({ option, context }: { option: Option; context: FieldContext }): string | undefined {
  return context.hint ?? option.description;
}

function unsetOf({ option, context }: { option: Option; context: FieldContext }): string | undefined {
  return context.unset ?? option.unset?.replace(/^./, (first) => first.toUpperCase());
}

function choicesOf({ option, context }: { option: Option; context: FieldContext }): Choice[] {
  const choices = context.offers ?? ('choices' in option ? option.choices : []);
  return choices.map((choice) => (typeof choice === 'string' ? { id: choice, title: choice } : choice));
}

/** A value that is not on offer any more, such as a column that has gone, is shown, since the job will get it. */
function including(choices: Choice[], ids: readonly string[]): Choice[] {
  const strays = ids.filter((id) => id !== '' && !choices.some((choice) => choice.id === id));
  return [...choices, ...strays.map((id) => ({ id, title: id }))];
}

function SwitchField(props: FieldProps<Option, boolean>) {
  const { option, bind, fallback } = props;
  const { hint } = props.context;
  return (
    <div class="field">
      <Checkbox bind={binding(bind.value ?? !!fallback, (on) => (bind.value = on || (fallback && on)))}>
        {option.title}
      </Checkbox>
      {hint && <small>{hint}</small>}
    </div>
  );
}

function AmountField(props: FieldProps<NumberOption, number>) {
  const { option, bind, fallback } = props;
  return (
    <NumberField
      label={option.title}
      hint={hintOf(props)}
      bind={binding(bind.value ?? NaN, (value) => (bind.value = Number.isNaN(value) ? undefined : value))}
      placeholder={fallback?.toString() ?? unsetOf(props)}
      min={option.min}
      max={option.max ?? option.below}
      step={option.whole ? 1 : 'any'}
      required={option.required}
    />
  );
}

function NameField(props: FieldProps<Option, string>) {
  const { option, bind, fallback } = props;
  return (
    <TextField
      label={option.title}
      hint={hintOf(props)}
      bind={binding(bind.value ?? '', (text) => (bind.value = text || undefined))}
      placeholder={fallback ?? unsetOf(props)}
      required={option.required}
    />
  );
}

function NamesField(props: FieldProps<Option, string[]>) {
  const typed = useSignal(props.bind.value?.join(', '));
  const set = (text?: string): void => {
    typed.value = text;
    const names = text?.split(',').flatMap((name) => name.trim() || []);
    props.bind.value = names?.length ? names : undefined;
  };
  const context = { ...props.context, hint: `${hintOf(props) ?? ''} Put commas between them.` };
  return (
    <NameField
      {...props}
      context={context}
      bind={binding(typed.value, set)}
      fallback={props.fallback?.join(', ')}
    />
  );
}

function ChoiceField(props: FieldProps<Option, string>) {
  const { option, bind, fallback, context } = props;
  const value = bind.value ?? fallback ?? '';
  const choices = including(choicesOf(props), [value]);
  const mayBeUnset = fallback === undefined && (!option.required || value === '');
  const unset = { id: '', title: unsetOf(props) ?? (option.required ? 'Choose…' : 'None') };
  return (
    <SelectField
      label={option.title}
      hint={context.hint ?? choices.find(({ id }) => id === value)?.description ?? option.description}
      bind={binding(value, (id) => (bind.value = id || undefined))}
      options={mayBeUnset ? [unset, ...choices] : choices}
      required={option.required}
    />
  );
}

function ChoicesField(props: FieldProps<Option, string[]>) {
  const { option, bind, fallback } = props;
  const chosen = bind.value ?? fallback ?? [];
  const choices = including(choicesOf(props), chosen);
  const toggle = (id: string) => (on: boolean) => {
    const ids = choices
      .map((choice) => choice.id)
      .filter((other) => (other === id ? on : chosen.includes(other)));
    bind.value = ids.length > 0 || fallback ? ids : undefined;
  };
  const hint = hintOf(props);
  const unset = chosen.length === 0 && unsetOf(props);
  return (
    <fieldset class="field">
      <legend>{option.title}</legend>
      <div class={option.kind === 'list' ? 'name-choices' : undefined}>
        {choices.map(({ id, title, description }) => (
          <Checkbox key={id} bind={binding(chosen.includes(id), toggle(id))}>
            <span>
              {title} {description && <small>{description}</small>}
            </span>
          </Checkbox>
        ))}
      </div>
      {hint && <small>{hint}</small>}
      {unset && <small>With none ticked: {unset.replace(/^./, (first) => first.toLowerCase())}.</small>}
    </fieldset>
  );
}

const otherId = ' other';

function KeywordField(props: FieldProps<Required<TextOption>, string>) {
  const { option, bind, fallback, context } = props;
  const { choices, other } = option.keywords;
  const value = bind.value ?? fallback ?? '';
  // The text is kept while a keyword is tried, and its field stays while it is empty or spells a keyword.
  const isOther = useSignal(value !== '' && !choices.some(({ id }) => id === value));
  const typed = useSignal(isOther.value ? value : (context.example ?? other.example));
  const choose = (id: string): void => {
    isOther.value = id === otherId;
    bind.value = (isOther.value ? typed.value : id) || undefined;
  };
  const unset = fallback === undefined ? [{ id: '', title: unsetOf(props) ?? 'None' }] : [];
  return (
    <>
      <SelectField
        label={option.title}
        hint={!isOther.value && (context.hint ?? choices.find(({ id }) => id === value)?.description)}
        bind={binding(isOther.value ? otherId : value, choose)}
        options={[...unset, ...choices, { id: otherId, title: other.title }]}
      />
      {isOther.value && (
        <TextField
          label={other.label}
          hint={[other.description, context.hint].join(' ')}
          bind={binding(typed.value, (text) => (bind.value = (typed.value = text) || undefined))}
          required
        />
      )}
    </>
  );
}

function PathField(props: FieldProps<PathOption, string>) {
  const { option, bind, home } = props;
  const hint = hintOf(props);
  const choose =
    (path = option.path) =>
    async () =>
      (bind.value = (await pickPath({ ...option, path }, bind.value)) ?? bind.value);
  return (
    <fieldset class="field">
      <legend>{option.title}</legend>
      <div class="row wrap">
        {bind.value === undefined ? (
          <span class="muted">{unsetOf(props) ?? 'None'}</span>
        ) : (
          <code>{shownPath(bind.value, home)}</code>
        )}
        {option.path === 'update' ? (
          // A dialog for saving would warn of replacing a corpus that is only brought up to date.
          <>
            <Button onClick={choose('save')}>New corpus…</Button>
            <Button onClick={choose('file')}>Existing corpus…</Button>
          </>
        ) : (
          <Button onClick={choose()}>{bind.value === undefined ? 'Choose…' : 'Change…'}</Button>
        )}
        {bind.value !== undefined && !option.required && (
          <Button icon="close" title="Use none" onClick={() => (bind.value = undefined)} />
        )}
      </div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

/** Adds each required path that is not chosen yet, from a file dialog. Closing that cancels. */
export async function askForPaths(options: Options, values: Values): Promise<Values> {
  const complete = { ...values };
  for (const [key, option] of Object.entries(options)) {
    if (option.kind !== 'path' || !option.required || !holds(option.when, options, values)) continue;
    complete[key] ??= await pickPath(option);
    if (complete[key] === undefined) throw new DOMException('No place was chosen.', 'AbortError');
  }
  return complete;
}

export function pickPath(
  { path, title, suggestion, extensions }: PathOption,
  start = suggestion,
): Promise<string | undefined> {
  const kind = path === 'update' ? 'save' : path;
  return page.pickPath({ kind, title, suggestion: start, extensions: extensions && [...extensions] });
}

export function shownPath(path: string, home?: string): string {
  const isInside = home !== undefined && path.startsWith(home) && /[\\/]/.test(path.charAt(home.length));
  return isInside ? path.slice(home.length + 1) : path;
}
