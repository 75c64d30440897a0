import { refreshAll } from '../platform/queries';
import { confirm } from './confirm';
import { toast, toastError } from './toast';

/** Asks, acts, says how it went, and reads the screen again either way. */
export function confirmThen(
  question: Parameters<typeof confirm>[0],
  act: () => Promise<{ message: string }>,
): void {
  void confirm(question).then(async (yes) => {
    if (!yes) return;
    await act().then(({ message }) => toast(message), toastError);
    refreshAll();
  });
}
