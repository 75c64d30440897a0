import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { PersonInputs } from '@renderer/entities/person/person-inputs';
import { SimilarPeople, type TypedPerson } from '@renderer/entities/person/similar-people';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Page, Section } from '@renderer/ui/page';
import { createPerson } from '@shared/api/people/persons';
import { pathTo } from '@shared/screens/screens';

export default function CreatePersonScreen(): ReactElement {
  const navigate = useNavigate();
  const form = useApiForm(createPerson, {
    defaults: {},
    keepsDraft: true,
    success: '登録しました',
    onSaved: ({ data }) => navigate(pathTo('serviceUsers.edit', { id: data.id })),
  });
  const typed = useValues(form) as TypedPerson;

  return (
    <Page title="利用者・契約者の登録" narrow>
      <Form form={form}>
        <Section title="基本情報">
          <Fields>
            <PersonInputs field={form.field} autoFocus />
          </Fields>
          <SimilarPeople
            typed={typed}
            action={({ id }) => (
              <LinkButton
                to={pathTo('serviceUsers.edit', { id })}
                size="small"
                variant="outlined"
                color="inherit"
              >
                この方を開く
              </LinkButton>
            )}
          />
        </Section>
        <Box>
          <SubmitButton>登録</SubmitButton>
        </Box>
      </Form>
    </Page>
  );
}
