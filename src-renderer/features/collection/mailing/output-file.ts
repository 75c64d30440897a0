import { fetchPrintFile, reportPrintResult, type PrintFile } from '@shared/api/collection/mailing';
import type { Delivery } from '@shared/protocol/delivery';
import { call, fetchFile, newIdempotencyKey } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import type { Destination } from '@renderer/platform/platform';

const QUIET = { quiet: true };

/**
 * Takes a file to a printer or a folder. The first time, the server holds it as unconfirmed from the fetch
 * until the report, so whatever breaks in between, it is neither put out again nor passed over without a question.
 */
export async function outputFile({ id, fetched_at }: PrintFile, destination: Destination): Promise<Delivery> {
  // A reprint has nothing to settle.
  const claim = fetched_at === null ? newIdempotencyKey() : null;
  let delivery: Delivery;
  try {
    delivery = await destination.send(await fetchFile(fetchPrintFile, { id, claim }, QUIET));
  } catch (error) {
    // Only someone at the printer can tell whether anything came out.
    return { result: 'unknown', problem: messageOf(error) };
  }
  if (claim === null || delivery.result === 'unknown') return delivery;
  try {
    await call(reportPrintResult, { id, claim, is_output: delivery.result === 'done' }, QUIET);
    return delivery;
  } catch (error) {
    const what = delivery.result === 'done' ? '出力しましたが、' : '出力しておらず、';
    return { result: 'unknown', problem: `${what}その結果を記録できませんでした。${messageOf(error)}` };
  }
}
