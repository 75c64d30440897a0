import type { ComponentType } from 'react';
import type { MasterScreens } from '../../entities/master/master-screens';

export type Loader<T = ComponentType> = () => Promise<{ default: T }>;

/** The screens of one master share a file, and so a chunk. */
export function part(load: Loader<MasterScreens>, screen: keyof MasterScreens): Loader {
  return async () => ({ default: (await load()).default[screen] });
}
