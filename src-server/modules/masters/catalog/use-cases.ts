import { services, specs, types, units } from './goods';
import { getMenuPrices, menus } from './menus';

export const catalogUseCases = [...units, ...services, ...types, ...specs, ...menus, getMenuPrices];
