import { useMatches } from 'react-router-dom';
import { screens, type Screen, type ScreenName } from '@shared/screens/screens';

/** The screen that the address names. For the shell, whose routes all come from the table. */
export function useScreen(): Screen<ScreenName> & { name: ScreenName } {
  const name = useMatches().at(-1)?.id as ScreenName;
  return { ...screens[name], name };
}
