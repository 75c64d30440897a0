import { useLocation } from 'react-router-dom';

/** The page that was asked for before the login. It rides in the history, so no link can set it. */
export function useWantedPath(): string | undefined {
  return (useLocation().state as { from?: string } | null)?.from;
}
