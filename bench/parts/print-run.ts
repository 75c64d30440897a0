import type { Output } from '@shared/api/kit/endpoint';
import type { getPrintRun } from '@shared/api/collection/mailing';
import { sum } from '@shared/kit/collections';
import { count, ms, percentile, report, seconds, secondsFor } from '../support/figures';
import { MONTH } from '../support/operator';
import { askWhile, jsonOf, type Server } from '../support/server';

const FILES = 20;
/** With room to spare V8 collects late, and resident memory swings by 200 MB. Under a cap, a leak would be fatal. */
export const SMALL_HEAP = '--max-old-space-size=160';
const RUN = `/api/billing/months/${MONTH}/print-run`;

/** Divides the whole month into files and draws the first few, while a clerk keeps opening a contract. */
export async function printRun(server: Server): Promise<void> {
  const clerk = await server.signIn();
  const planning = await secondsFor(() => clerk(RUN, {}));
  const { files } = ((await jsonOf(clerk(RUN))) as Output<typeof getPrintRun>).data;
  report(`print run: divided into ${count(files.length)} files in ${seconds(planning)}`);

  const drawn = files.slice(0, FILES);
  const memory: number[] = [];
  const drawing = secondsFor(async () => {
    for (const { id } of drawn) {
      await clerk(`/api/print-files/${id}/pdf`, {});
      memory.push(server.megabytes('now'));
    }
  });
  const waits = await askWhile(drawing, () => clerk('/api/contracts/1'));
  const rate = sum(drawn, ({ invoice_count }) => invoice_count) / (await drawing);
  const [early, late] = [Math.max(...memory.slice(0, FILES / 2)), Math.max(...memory.slice(FILES / 2))];
  report(`${count(rate)} invoices a second`, rate >= 50);
  report(`memory after each file: ${memory.map(count).join(', ')} MB`, late <= early * 1.15);
  report(`a contract opened meanwhile: p95 ${ms(percentile(waits, 0.95))}`);
}
