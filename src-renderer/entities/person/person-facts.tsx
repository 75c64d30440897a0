import type { ReactElement, ReactNode } from 'react';
import type { Person } from '@shared/api/people';
import { Gender } from '@shared/enums/people';
import { formatWareki } from '@shared/japanese/dates';
import { formatAddress, formatDate } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { pathTo } from '@shared/screens';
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
  const { name, kana, code, birthday, gender, postal_code, address, phone, mobile, died_on } = person;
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
        生年月日: birthday !== null && `${formatWareki(birthday)}（${formatDate(birthday)}）`,
        死亡日: died_on !== null && formatDate(died_on),
        性別: gender !== null && Gender.labelOf(gender),
        住所: formatAddress(postal_code, address) ?? false,
        電話番号: phone !== null && formatPhone(phone),
        携帯番号: mobile !== null && formatPhone(mobile),
      }}
    />
  );
}
