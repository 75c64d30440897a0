import { calls, type CallName, type Calls, type Outcome } from '@shared/protocol/ipc';
import { isAppUrl } from './app-url';
import { Problem } from './problem';

export interface Sender {
  url: string;
  /** The top frame of the app's window, and not a PDF or anything else inside it. */
  isMainFrame: boolean;
}

/** The one way in from a page: who asks, what is asked and what is answered are all checked. */
export async function answerCall(
  handlers: Calls,
  sender: Sender,
  name: CallName,
  input: unknown,
): Promise<unknown> {
  if (!sender.isMainFrame || !isAppUrl(sender.url)) throw new Error(`${name}: the sender is not the app`);
  const checked = calls[name].input.safeParse(input);
  if (!checked.success) throw new Error(`${name}: the input does not fit the contract`);
  const handler = handlers[name] as (input: unknown) => Promise<unknown>;
  return calls[name].output.parse(await handler(checked.data));
}

/** A thrown error loses its type and gains a prefix on the way to the page, so a problem travels as a value. */
export async function outcomeOf(work: Promise<void>): Promise<Outcome> {
  try {
    await work;
    return { problem: null };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.message };
    throw error;
  }
}
