import { Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { PersonChips } from '@renderer/entities/person/person-chips';
import { PersonContracts } from '@renderer/entities/person/person-contracts';
import { PersonDialog } from '@renderer/entities/person/person-dialog';
import { PersonFacts } from '@renderer/entities/person/person-facts';
import { LoadedPerson } from '@renderer/entities/person/loaded-person';
import { useApi } from '@renderer/platform/queries';
import { Page, Section } from '@renderer/ui/page';
import { getPersonFile, type PersonFile } from '@shared/api/people/persons';
import { formatPhone } from '@shared/japanese/phone';
import { PayerConfirmations } from './payer-confirmations';
import { PersonActions } from './person-actions';
import { PersonAlerts } from './person-alerts';

export default function PersonScreen(): ReactElement {
  const { id = '' } = useParams();
  const query = useApi(getPersonFile, { id });
  return (
    <LoadedPerson query={query}>{({ data }) => <PersonPage key={data.id} person={data} />}</LoadedPerson>
  );
}

function PersonPage({ person }: { person: PersonFile }): ReactElement {
  const [editing, setEditing] = useState(false);
  const { office } = person;
  const more = office && {
    統合前のコード: office.former_codes.length > 0 && office.former_codes.join('、'),
    マイページ: office.login !== null && `${formatPhone(office.login)} でログイン`,
  };
  return (
    <Page
      title={person.name}
      badges={<PersonChips person={person} />}
      actions={<PersonActions person={person} />}
    >
      {office && <PersonAlerts person={person} />}
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) minmax(0, 2fr)' },
          gap: 2,
          alignItems: 'start',
        }}
      >
        <Section
          title="基本情報"
          actions={
            person.can_edit && (
              <Button size="small" onClick={() => setEditing(true)}>
                編集
              </Button>
            )
          }
        >
          <PersonFacts person={person} more={more} linked={false} />
          {!person.can_edit && (
            <Typography variant="caption" component="p" color="textSecondary" sx={{ mt: 1.5 }}>
              マイページをお使いの方の情報は、ご本人か本社が変更します。
            </Typography>
          )}
        </Section>
        <Stack spacing={2}>
          <Section title="契約" flush>
            <PersonContracts person={person} />
          </Section>
          {office && person.died_on !== null && <PayerConfirmations personId={person.id} />}
        </Stack>
      </Box>
      {editing && <PersonDialog title="基本情報の編集" person={person} onClose={() => setEditing(false)} />}
    </Page>
  );
}
