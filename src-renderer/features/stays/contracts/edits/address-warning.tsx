import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { getPerson } from '@shared/api/people/persons';
import { hasHouseNumber } from '@shared/japanese/text';

type Typed = string | number | null | undefined;

/** Someone on file, by id, or someone who is being typed in. */
export type Addressee = Typed | { name?: Typed; address?: Typed };

/** Says that the person to whom a form would send bills has no address, or only a town. Saving is still allowed. */
export function AddressWarning({ to }: { to: Addressee }): ReactElement | null {
  const onFile = useApi(getPerson, typeof to === 'number' ? { id: to } : null, { quiet: true }).data?.data;
  const person = typeof to === 'object' ? to : onFile;
  const address = String(person?.address ?? '').trim();
  if (!person?.name || hasHouseNumber(address)) return null;
  return (
    <Alert severity="warning" role="status">
      {person.name} 様の
      {address === ''
        ? '住所がありません。登録するまで、請求書を郵送できません。'
        : '住所に番地がありません。請求書が届かないおそれがあります。'}
    </Alert>
  );
}
