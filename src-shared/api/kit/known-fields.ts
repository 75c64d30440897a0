// A write refuses a field that it does not know, since ignoring `amount` or a misspelt date would do something else.
import * as z from 'zod';

type Schema = z.core.$ZodType;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** The schema that says what a value's own fields are. */
function innerOf(schema: Schema, value: unknown): Schema {
  if (schema instanceof z.ZodPipe)
    return innerOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in, value);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault)
    return innerOf(schema.unwrap(), value);
  if (!(schema instanceof z.ZodDiscriminatedUnion && isRecord(value))) return schema;
  const key = schema.def.discriminator;
  const isChosen = (option: Schema): boolean =>
    option instanceof z.ZodObject && z.safeParse(option.shape[key] as Schema, value[key]).success;
  return schema.options.find(isChosen) ?? schema;
}

/** The value without the fields that its schema lacks. Each of those is passed to `onUnknown` as a dotted path. */
export function knownFields(
  given: Schema,
  value: unknown,
  onUnknown?: (path: string) => void,
  path = '',
): unknown {
  const schema = innerOf(given, value);
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((item, index) => knownFields(schema.element, item, onUnknown, `${path}${index}.`));
  if (!(schema instanceof z.ZodObject && isRecord(value))) return value;
  const shape: Record<string, Schema> = schema.shape;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, own]) => {
      const field = Object.hasOwn(shape, name) ? shape[name] : undefined;
      if (!field) onUnknown?.(path + name);
      return field ? [[name, knownFields(field, own, onUnknown, `${path}${name}.`)]] : [];
    }),
  );
}
