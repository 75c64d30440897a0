import type { ReactElement, ReactNode } from 'react';
import type { Person } from '@shared/api/people/persons';
import { formatWareki } from '@shared/japanese/dates';
import { formatAddress, formatDate } from '@shared/japanese/format';
import { factsOf } from '@shared/rules/person-details';
import { IDENTITY, namesOf } from '@shared/rules/person-identity';
import { pathTo } from '@shared/screens/screens';
import { Facts } from '../../ui/facts';
import { TextLink } from '../../ui/links';

/** What is known of a person. Blank fields are left out, apart from the name. */
export function PersonFacts({
  person,
  more,
  linked = true,
}: {
  person: Person;
  more?: Record<string, ReactNode>;
  /** Whether the code leads to the person's page. */
  linked?: boolean;
}): ReactElement {
  const { name, kana, code, birthday, postal_code, address, died_on } = person;
  return (
    <Facts
      items={{
        氏名: kana === null ? name : `${name}（${kana}）`,
        ...more,
        コード: linked ? (
          <TextLink to={pathTo('serviceUsers.edit', { id: person.id })} underline="always">
            {code}
          </TextLink>
        ) : (
          code
        ),
        ...factsOf(person, namesOf(IDENTITY)),
        生年月日: birthday !== null && `${formatWareki(birthday)}（${formatDate(birthday)}）`,
        死亡日: died_on !== null && formatDate(died_on),
        住所: formatAddress(postal_code, address) ?? false,
        ...factsOf(person, ['phone', 'mobile']),
      }}
    />
  );
}
