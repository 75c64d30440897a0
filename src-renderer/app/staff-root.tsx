import type { ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { ConfirmHost } from '../ui/confirm';
import { LeaveGuard } from '../ui/form/unsaved';
import { ShortcutsDialog } from './shortcuts-dialog';

export function StaffRoot(): ReactElement {
  return (
    <>
      <Outlet />
      <LeaveGuard />
      <ConfirmHost />
      <ShortcutsDialog />
    </>
  );
}
