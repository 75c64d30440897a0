import { Button, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { toastError } from '@renderer/ui/toast';
import { sendSignInCode } from '@shared/api/families/accounts';
import { familyPath } from '@shared/screens/family-screens';

/** Signs in again by code, and comes back to this page. */
export function CodeButton({ mobile, ...button }: { mobile: string } & ButtonProps): ReactElement {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  async function send(): Promise<void> {
    const { data } = await call(sendSignInCode, { mobile });
    await navigate(familyPath('account.auth-login', data), { state: { from: pathname } });
  }
  return <Button {...button} onClick={() => void send().catch(toastError)} />;
}
