import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { toast, toastError } from '@renderer/ui/toast';
import { judgePair } from '@shared/api/stays/collation';
import type { CollateStatus } from '@shared/enums/people';

/** Either verdict can be taken back, so neither asks first. */
export function judge(person_id: number, other_id: number, status: CollateStatus): void {
  void call(judgePair, { person_id, other_id, status })
    .then(({ message }) => toast(message), toastError)
    .finally(refreshAll);
}
