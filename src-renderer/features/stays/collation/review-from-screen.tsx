import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { PersonContracts } from '@renderer/entities/person/person-contracts';
import { PersonFacts } from '@renderer/entities/person/person-facts';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { getPersonFile } from '@shared/api/people/persons';
import { formatPhone } from '@shared/japanese/phone';
import { pathTo } from '@shared/screens/screens';
import { MergeSteps } from './merge-steps';

export default function ReviewFromScreen(): ReactElement {
  const { fromId = '' } = useParams();
  return (
    <LoadedPage query={useApi(getPersonFile, { id: fromId })}>
      {({ data: person }) => (
        <Page
          title="名寄せ：統合元の確認"
          narrow
          actions={
            <LinkButton to={pathTo('collation.toIndex', { fromId })} variant="contained">
              統合先を選ぶ
            </LinkButton>
          }
        >
          <MergeSteps step={1} />
          <Section title="統合元">
            <PersonFacts
              person={person}
              more={{ マイページ: person.office?.login ? formatPhone(person.office.login) : false }}
            />
          </Section>
          <Section title="統合先に引き継ぐ契約" flush>
            <PersonContracts person={person} />
          </Section>
        </Page>
      )}
    </LoadedPage>
  );
}
