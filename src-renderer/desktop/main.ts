import { replace, type RouteObject } from 'react-router-dom';
import { LoginType } from '@shared/enums/roles';
import { loginPath, pathTo, PERSONAL_PAGE } from '@shared/screens';
import { startApp } from '../app/app';
import { staffRoutes } from '../app/routes';
import { showShortcuts } from '../app/shortcuts-dialog';
import { bridge, loadState, SERVER_SCREEN } from './bridge';
import { desktopPlatform } from './desktop-platform';
import { ServerScreen } from './server-screen';
import { StartScreen } from './start-screen';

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
const router = startApp(desktopPlatform, staffRoutes(ownRoutes));

bridge.onCommand((command) => {
  if (command === 'showShortcuts') showShortcuts();
  else void router.navigate(SERVER_SCREEN);
});
