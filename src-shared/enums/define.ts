export type EnumValue = string | number;

export interface Option<V extends EnumValue = EnumValue> {
  value: V;
  label: string;
  name: string;
}

/** The values that one field offers. */
export interface Choices<V extends EnumValue = EnumValue> {
  options: readonly Option<V>[];
  labelOf: (value: V) => string;
}

type Members = Record<string, readonly [value: EnumValue, label: string]>;
type Enum<M extends Members> = { readonly [Name in keyof M]: M[Name][0] } & Choices<M[keyof M][0]>;

export type ValueOf<C extends { options: readonly Option[] }> = C['options'][number]['value'];

export function choicesOf<V extends EnumValue>(options: readonly Option<V>[]): Choices<V> {
  return { options, labelOf: (value) => options.find((option) => option.value === value)?.label ?? '' };
}

/** Values are stored and published, so a member keeps its value for good. */
export function defineEnum<const M extends Members>(members: M): Enum<M> {
  const options = Object.entries(members).map(([name, [value, label]]) => ({ value, label, name }));
  const values = Object.fromEntries(options.map(({ name, value }) => [name, value]));
  return { ...values, ...choicesOf(options) } as Enum<M>;
}

export function without<V extends EnumValue>(choices: Choices<V>, ...left: NoInfer<V>[]): Choices<V> {
  return choicesOf(choices.options.filter(({ value }) => !left.includes(value)));
}

export function only<V extends EnumValue>(choices: Choices<V>, ...kept: NoInfer<V>[]): Choices<V> {
  return choicesOf(choices.options.filter(({ value }) => kept.includes(value)));
}
