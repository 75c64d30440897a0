import Alert from '@mui/material/Alert';
import { closeSnackbar, SnackbarProvider, type CustomContentProps } from 'notistack';
import type { ReactElement, Ref } from 'react';

function Toast({
  id,
  message,
  variant,
  ref,
}: CustomContentProps & { ref?: Ref<HTMLDivElement> }): ReactElement {
  return (
    <Alert
      ref={ref}
      variant="filled"
      severity={variant === 'default' ? 'info' : variant}
      onClick={() => closeSnackbar(id)}
      // Families see these too, from outside their theme.
      sx={{ cursor: 'pointer', boxShadow: 3, maxWidth: 480, fontSize: '1rem' }}
    >
      {message}
    </Alert>
  );
}

const COMPONENTS = { success: Toast, error: Toast, warning: Toast, info: Toast };

export function ToastHost(): ReactElement {
  return <SnackbarProvider anchorOrigin={{ vertical: 'top', horizontal: 'right' }} Components={COMPONENTS} />;
}
