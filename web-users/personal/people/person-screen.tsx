import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getOwnPerson, type OwnPerson } from '@shared/api/families/personal';
import { familyPath } from '@shared/screens/family-screens';
import { formatWareki } from '@shared/japanese/dates';
import { formatAddress } from '@shared/japanese/format';
import { factsOf } from '@shared/rules/person-details';
import { IDENTITY, namesOf } from '@shared/rules/person-identity';
import { MailPanel } from '../../mail/mail-notes';
import { Answers } from '../../ui/answers';
import { HOME } from '../../ui/back';
import { Panel } from '../../ui/family-page';
import { RecordPage } from '../parts/record-page';

/** A user's record or the account holder's own, who may be one person. */
export default function PersonScreen(): ReactElement {
  const ownId = useUser().person_id;
  return (
    <RecordPage query={useApi(getOwnPerson, { id: useParams().id ?? '' })} back={HOME}>
      {(person) => <Person person={person} self={person.id === ownId} />}
    </RecordPage>
  );
}

function Person({ person, self }: { person: OwnPerson; self: boolean }): ReactElement {
  const { id, name, kana, birthday, postal_code, address, phone, mobile, locked, signs } = person;
  return (
    <>
      <Panel>
        <Answers
          items={{
            お名前: `${name} 様`,
            フリガナ: kana,
            ...factsOf(person, namesOf(IDENTITY)),
            生年月日: birthday && formatWareki(birthday),
            ご住所: formatAddress(postal_code, address),
            電話番号: phone,
          }}
        />
        {locked === null ? (
          <LinkButton
            variant="contained"
            to={familyPath(self ? 'users.contractor.update' : 'users.user.update', { id })}
          >
            変更する
          </LinkButton>
        ) : (
          <Typography color="textSecondary">{locked}</Typography>
        )}
      </Panel>
      {self && (
        <Panel title="ログイン">
          <Answers items={{ 携帯番号: mobile }} />
          <LinkButton variant="outlined" to={familyPath('users.mobile-change')}>
            携帯番号を変える
          </LinkButton>
          <LinkButton variant="outlined" to={familyPath('users.changepassword')}>
            パスワードを変える
          </LinkButton>
        </Panel>
      )}
      {self && <MailPanel />}
      {signs && (
        <Panel title="ご家族">
          <Typography>招待したご家族は、料金の確認とお支払いができます。</Typography>
          <LinkButton variant="outlined" to={familyPath('users.contractor.invite')}>
            ご家族を招待する
          </LinkButton>
        </Panel>
      )}
    </>
  );
}
