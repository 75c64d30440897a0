import type { Addressee } from '@shared/api/billing/invoices';
import { formatAddress } from '@shared/japanese/format';

export function addressOf({ recipient_postal_code: code, recipient_address }: Addressee): string {
  return formatAddress(code, recipient_address ?? '住所なし') ?? '';
}
