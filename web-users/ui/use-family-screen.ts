import { useMatches } from 'react-router-dom';
import type { FamilyScreen } from '@shared/screens/family-screens';

export function useFamilyScreen(): FamilyScreen {
  return useMatches().at(-1)?.handle as FamilyScreen;
}
