// Output fields that recur.
import * as z from 'zod';
import type { Choices, EnumValue } from '../../enums/define';
import './zod-setup';

export const isoDate = z.string().meta({ format: 'date' });
export const isoMonth = z.string().meta({ examples: ['2026-10'] });
export const isoInstant = z.string().meta({ format: 'date-time' });

export function oneOf<V extends EnumValue>({ options }: Choices<V>) {
  return z.literal(options.map(({ value }) => value));
}

export const named = z.object({ id: z.int(), name: z.string() });
export const coded = named.extend({ code: z.string() });
