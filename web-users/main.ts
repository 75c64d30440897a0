import { startApp } from '@renderer/app/app';
import { browserPlatform } from '@renderer/platform/browser-platform';
import { familyRoutes } from './routes';

startApp(browserPlatform, familyRoutes, async () => (await import('@renderer/app/routes')).staffRoutes());
