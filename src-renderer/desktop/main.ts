import { replace, type RouteObject } from 'react-router-dom';
import { LoginType } from '@shared/enums/roles';
import { loginPath, pathTo, PERSONAL_PAGE } from '@shared/screens/screens';
import type { Command } from '@shared/protocol/ipc';
import { startApp } from '../app/app';
import { staffRoutes } from '../app/routes';
import { showShortcuts } from '../app/shortcuts-dialog';
import { bridge, loadState, SERVER_SCREEN } from './bridge';
import { desktopPlatform } from './desktop-platform';
import { PrinterFrame } from './printer-dialog';
import { ServerScreen } from './server-screen';
import { StartScreen } from './start-screen';
import { showUpdate, VersionFrame } from './version-frame';

const leading = (path: string, to: string): RouteObject => ({
  path,
  loader: () => replace(to),
  element: null,
});

const { server } = await loadState();
if (server === null) history.replaceState(null, '', SERVER_SCREEN);

const ownRoutes: RouteObject[] = [
  { path: SERVER_SCREEN, Component: ServerScreen, handle: { title: '接続先の設定' } },
  server === null
    ? leading(pathTo('home'), SERVER_SCREEN)
    : { path: pathTo('home'), Component: StartScreen, handle: { title: 'Hiyori' } },
  // The families' pages are in the browser build alone.
  leading(loginPath(LoginType.user), pathTo('home')),
  leading(`${PERSONAL_PAGE}*`, pathTo('home')),
];
const screens = [{ Component: PrinterFrame, children: staffRoutes(ownRoutes) }];
const router = startApp(desktopPlatform, [{ Component: VersionFrame, children: screens }]);

const commands: Record<Command, () => unknown> = {
  showServer: () => router.navigate(SERVER_SCREEN),
  showShortcuts,
  showUpdate,
  loadState,
};
bridge.onCommand((command) => void commands[command]());
