import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router-dom';
import {
  FAMILY_SCREEN_NAMES,
  familyScreens,
  type FamilyScreen,
  type FamilyScreenName,
} from '@shared/screens/family-screens';
import { accountScreens } from './accounts/screens';
import { entryScreens } from './entry/screens';
import { mailScreens } from './mail/screens';
import { personalScreens } from './personal/screens';
import { FamilyTheme } from './ui/family-theme';
import { LostPage } from './ui/lost-page';

const components: Record<FamilyScreenName, () => Promise<{ default: ComponentType }>> = {
  ...accountScreens,
  ...entryScreens,
  ...mailScreens,
  ...personalScreens,
  'legal.commerce': () => import('./legal/legal-screen'),
  'legal.privacy': () => import('./legal/legal-screen'),
  'users.payment-redirect': () => import('./card/payment-screen'),
  'users.card': () => import('./card/saved/card-screen'),
  'pay.link': () => import('./card/link/link-screen'),
};

function routesOf(area: FamilyScreen['area']): RouteObject[] {
  return FAMILY_SCREEN_NAMES.filter((name) => familyScreens[name].area === area).map((name) => ({
    id: name,
    path: familyScreens[name].path,
    handle: familyScreens[name],
    lazy: async () => ({ Component: (await components[name]()).default }),
  }));
}

export const familyRoutes: RouteObject[] = [
  {
    Component: FamilyTheme,
    children: [
      {
        ErrorBoundary: LostPage,
        children: [
          ...routesOf('public'),
          {
            lazy: async () => ({ Component: (await import('./entry/entry-guard')).EntryGuard }),
            children: routesOf('entry'),
          },
          {
            lazy: async () => ({ Component: (await import('./personal/personal-guard')).PersonalGuard }),
            children: routesOf('personal'),
          },
        ],
      },
    ],
  },
];
