import type { RouteObject } from 'react-router-dom';
import { SCREEN_NAMES, screens, type ScreenName } from '@shared/screens/screens';
import { NotFoundPage } from '../ui/not-found-page';
import { screenComponents } from './screen-components';
import { StaffRoot } from './staff-root';

function routeOf(name: ScreenName): RouteObject {
  const { path, title } = screens[name];
  return {
    id: name,
    path,
    handle: { title },
    lazy: async () => ({ Component: (await screenComponents[name]()).default }),
  };
}

const isPublic = (name: ScreenName): boolean => screens[name].who === 'public';

const routes: RouteObject[] = [
  ...SCREEN_NAMES.filter(isPublic).map(routeOf),
  {
    // Lazy like the screens, so that a family's phone never loads the shell.
    lazy: async () => ({ Component: (await import('./staff-guard')).StaffGuard }),
    children: SCREEN_NAMES.filter((name) => !isPublic(name)).map(routeOf),
  },
  { path: '*', Component: NotFoundPage, handle: { title: 'ページが見つかりません' } },
];

/** The staff and sign-in screens. An entry point's own come first, and take the place of any with the same path. */
export function staffRoutes(own: RouteObject[] = []): RouteObject[] {
  return [{ Component: StaffRoot, children: [...own, ...routes] }];
}
