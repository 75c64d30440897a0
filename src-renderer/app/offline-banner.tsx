import { Alert, Portal } from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { getSystemStatus } from '@shared/api/office/company';
import { call } from '../platform/api';
import { useConnection } from '../platform/connection';
import { queryClient } from '../platform/queries';
import { toast } from '../ui/toast';

const RETRY_MS = 3_000;

/** Any answer ends the offline state, and a failure is what the banner already says. */
function knock(): void {
  // An iPhone lacks `AbortSignal.timeout` before iOS 16.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 3 * RETRY_MS);
  call(getSystemStatus, {}, { quiet: true, signal: patience.signal }).catch(() => null);
}

/** Only failed reads are repeated. A save is never sent again unless the person asks. */
function recover(): void {
  toast('サーバーへの接続が戻りました。');
  void queryClient.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' });
}

/** Lies over the page instead of replacing it, so that what was typed stays. */
export function OfflineBanner(): ReactElement | null {
  const { offline, cause } = useConnection();

  useEffect(() => {
    if (!offline) return;
    const timer = setInterval(knock, RETRY_MS);
    return () => clearInterval(timer);
  }, [offline]);

  useEffect(
    () =>
      useConnection.subscribe((now, before) => {
        if (before.offline && !now.offline) recover();
      }),
    [],
  );

  // A cause can be known before any call has failed.
  if (!offline && cause === null) return null;
  return (
    // An open dialog hides the rest of the page from screen readers, but not what is added beside it.
    <Portal>
      <Alert
        severity="warning"
        variant="filled"
        sx={{
          position: 'fixed',
          // Over the header, which leads nowhere while offline. Save buttons are at the foot.
          inset: '0 0 auto',
          fontSize: '1rem',
          zIndex: 'snackbar',
          py: 0,
          borderRadius: 0,
          justifyContent: 'center',
          pointerEvents: 'none',
        }}
      >
        {cause ?? 'オフラインです。自動で再接続します。'}入力中の内容は、この画面を開いている間は消えません。
      </Alert>
    </Portal>
  );
}
