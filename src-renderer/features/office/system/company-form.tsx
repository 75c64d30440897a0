import { Box, Card } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import type { FormState } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { getCompany, type Company } from '@shared/api/office/companies';

/** Gives a form the company in the address. */
export function WithCompany({ Edit }: { Edit: (company: Company) => ReactElement }): ReactElement {
  const query = useApi(getCompany, { id: useParams().id ?? '' }, { fresh: true });
  return <LoadedPage query={query}>{({ data }) => <Edit key={data.id} {...data} />}</LoadedPage>;
}

interface CompanyFormProps {
  title: string;
  form: FormState;
  action: string;
  destructive?: boolean;
  cancelTo: string;
  children: ReactNode;
}

export function CompanyForm({
  title,
  form,
  action,
  destructive,
  cancelTo,
  children,
}: CompanyFormProps): ReactElement {
  return (
    <Page narrow title={title}>
      <Form form={form}>
        <Card sx={{ p: 3 }}>
          <Fields>{children}</Fields>
        </Card>
        <Box sx={{ display: 'flex', gap: 1 }}>
          <SubmitButton color={destructive ? 'error' : 'primary'}>{action}</SubmitButton>
          <LinkButton to={cancelTo}>キャンセル</LinkButton>
        </Box>
      </Form>
    </Page>
  );
}
