import { CssBaseline, ThemeProvider } from '@mui/material';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode, type ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import {
  createBrowserRouter,
  matchRoutes,
  Outlet,
  RouterProvider,
  ScrollRestoration,
  type DataRouter,
  type RouteObject,
} from 'react-router-dom';
import { present } from '@shared/kit/collections';
import { installPlatform, type Platform } from '../platform/platform';
import { queryClient } from '../platform/queries';
import { useSession } from '../platform/session';
import { followOtherTabs } from '../platform/tabs';
import { LoadingOverlay } from '../ui/loading-overlay';
import { ignoreRepeats } from '../ui/repeats';
import { theme } from '../ui/theme';
import { toast } from '../ui/toast';
import { ToastHost } from '../ui/toast-host';
import { CrashPage } from './error-pages';
import { OfflineBanner } from './offline-banner';
import { useDocumentTitle } from './use-document-title';

function Root(): ReactElement {
  useDocumentTitle();
  return (
    <>
      <Outlet />
      <ScrollRestoration />
    </>
  );
}

/** `otherRoutes` is loaded only once an address is none of `routes`. */
export function startApp(
  platform: Platform,
  routes: RouteObject[],
  otherRoutes?: () => Promise<RouteObject[]>,
): DataRouter {
  installPlatform(platform);
  followOtherTabs();
  ignoreRepeats();
  useSession.subscribe(({ state }) => {
    if (state === 'expired') toast('ログインセッションが切れました。再度ログインしてください。', 'warning');
  });
  // With no path of its own the root never matches alone, so `/` is looked for among the other routes too.
  const root = { id: 'root', Component: Root, ErrorBoundary: CrashPage, HydrateFallback: () => null };
  let patched = false;
  const router = createBrowserRouter([{ ...root, children: routes }], {
    async patchRoutesOnNavigation({ path, patch, signal }) {
      if (!otherRoutes || patched || matchRoutes(routes, path)) return;
      patch(root.id, await otherRoutes());
      // The router drops a patch for a navigation that was given up.
      patched = !signal.aborted;
    },
  });
  createRoot(present(document.getElementById('root'))).render(
    <StrictMode>
      <ThemeProvider theme={theme}>
        <CssBaseline />
        <QueryClientProvider client={queryClient}>
          <RouterProvider router={router} />
          <LoadingOverlay />
          <OfflineBanner />
          <ToastHost />
        </QueryClientProvider>
      </ThemeProvider>
    </StrictMode>,
  );
  return router;
}
