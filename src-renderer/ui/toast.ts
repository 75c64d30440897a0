import { closeSnackbar, enqueueSnackbar } from 'notistack';
import { ApiError, messageOf } from '../platform/api-error';

const SHOWN_MS = 3_000;

export function toast(message: string, variant: 'success' | 'error' | 'warning' | 'info' = 'success'): void {
  const key = enqueueSnackbar(message, { variant, persist: true });
  // notistack's own timer pauses on hover, and these must not.
  setTimeout(() => closeSnackbar(key), SHOWN_MS);
}

/** For a failure with no form to show it in. An expired login has a toast of its own. */
export function toastError(error: unknown): void {
  if (!(error instanceof ApiError)) console.error(error);
  if (!(error instanceof ApiError && error.status === 401)) toast(messageOf(error), 'error');
}
