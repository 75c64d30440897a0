import { getDashboard } from './get-dashboard';
import { search } from './search';

export const reportsUseCases = [search, getDashboard];
