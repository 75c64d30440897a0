import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { toastError } from '@renderer/ui/toast';

/** An action that says what it will do first. */
export function confirmed(question: Parameters<typeof confirm>[0], work: () => Promise<void>): () => void {
  async function ask(): Promise<void> {
    if (!(await confirm(question))) return;
    await work().catch(toastError);
    refreshAll();
  }
  return () => void ask();
}
