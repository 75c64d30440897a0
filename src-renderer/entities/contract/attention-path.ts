import { Attention } from '@shared/enums/contracts';
import { pathTo } from '@shared/screens';

/** Where work of one kind is cleared. A facility has no queue of applications, and follows its own in the list. */
export function attentionPath(attention: Attention, isHeadOffice: boolean): string {
  if (attention === Attention.request) return pathTo('receive');
  if (attention === Attention.end) return pathTo('serviceEnd');
  return attention === Attention.application && isHeadOffice
    ? pathTo('release')
    : pathTo('contracts.index', { attention });
}
