import { Alert, AlertTitle, Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { findSimilarPeople, type Person, type PersonFields } from '@shared/api/people/persons';
import { useApi } from '../../platform/queries';
import { useDebounced } from '../../ui/use-debounced';
import { PersonChips } from './person-chips';
import { distinguish } from './person-source';

export type TypedPerson = Partial<Record<keyof PersonFields, string>>;

interface SimilarPeopleProps {
  typed: TypedPerson;
  /** What can be done with someone who is already on file. */
  action: (person: Person) => ReactNode;
}

/** Warns, as a new person is typed, that they may already be on file. */
export function SimilarPeople({ typed, action }: SimilarPeopleProps): ReactElement | null {
  const clues = {
    name: useDebounced(typed.name),
    kana: useDebounced(typed.kana),
    birthday: useDebounced(typed.birthday),
    mobile: useDebounced(typed.mobile),
  };
  const worthAsking = [clues.name, clues.kana, clues.mobile].some(Boolean);
  const similar =
    useApi(findSimilarPeople, worthAsking ? clues : null, { quiet: true, keepPrevious: worthAsking }).data
      ?.data ?? [];
  if (similar.length === 0) return null;

  return (
    <Alert severity="warning" sx={{ mt: 2, '& .MuiAlert-message': { flex: 1 } }}>
      <AlertTitle>同じ方がすでに登録されているかもしれません</AlertTitle>
      {similar.map((person) => (
        <Box key={person.id} sx={{ display: 'flex', alignItems: 'center', gap: 2, py: 0.5 }}>
          <Box sx={{ flex: 1 }}>
            <strong>{person.name}</strong>（{person.shared.join('・')}が一致）
            <PersonChips person={person} />
            <Typography variant="caption" component="p">
              {distinguish(person)}
            </Typography>
          </Box>
          {action(person)}
        </Box>
      ))}
    </Alert>
  );
}
