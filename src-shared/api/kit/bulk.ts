// What the queues of applications and of ends have in common.
import * as z from 'zod';
import { record } from './endpoint';
import * as field from './fields';
import { MAX_PER_PAGE } from './list';

/** Rows ticked in a list, each with the version of its contract that the list showed. */
export const ticked = (table: string) =>
  z
    .array(z.object({ id: field.ref(table), version: field.version }))
    .min(1)
    .max(MAX_PER_PAGE);

export const bulkOutcome = record(
  z.object({
    done: z.array(z.int()),
    refused: z.array(z.object({ id: z.int(), why: z.string() })),
  }),
);
export type BulkOutcome = z.output<typeof bulkOutcome>['data'];
