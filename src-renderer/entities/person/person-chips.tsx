import type { ReactElement } from 'react';
import type { Person } from '@shared/api/people/persons';
import { StatusChip } from '../../ui/status-chip';

export function PersonChips({ person }: { person: Pick<Person, 'died_on' | 'retired'> }): ReactElement {
  return (
    <>
      {person.died_on !== null && <StatusChip label="死亡" />}
      {person.retired && <StatusChip label="使用停止" />}
    </>
  );
}
