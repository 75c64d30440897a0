import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { TextLink } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { useUrlParams } from '@renderer/ui/url-params';
import { getInquiry, updateInquiry, type Inquiry } from '@shared/api/messages/inquiries';
import { formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { InquiryInputs } from './inquiry-inputs';

/** Open while the address has `?id=`, so that a record can be linked to. */
export function InquiryDialog(): ReactElement {
  const [params, change] = useUrlParams();
  const id = params.get('id');
  const query = useApi(getInquiry, id === null ? null : { id }, { fresh: true });
  return (
    <Loaded query={query}>
      {({ data }) => <EditDialog key={data.id} inquiry={data} onClose={() => change({ id: null })} />}
    </Loaded>
  );
}

function EditDialog({ inquiry, onClose }: { inquiry: Inquiry; onClose: () => void }): ReactElement {
  const { caller_id, caller_name, contract_id, received_at, received_by } = inquiry;
  const form = useApiForm(updateInquiry, {
    // With the caller on file the name is not asked for, and must not stay behind if they are replaced.
    defaults: { ...inquiry, caller_name: caller_id === null ? caller_name : null },
    dropsHidden: true,
    success: '保存しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} wide title="問い合わせ" action="保存" onClose={onClose}>
      <Typography variant="body2" color="textSecondary">
        {formatInstant(received_at)} {received_by}が受付
        {contract_id !== null && (
          <TextLink to={pathTo('contracts.edit', { id: contract_id })} underline="always" sx={{ ml: 2 }}>
            契約を開く
          </TextLink>
        )}
      </Typography>
      <InquiryInputs form={form} inquiry={inquiry} />
    </FormDialog>
  );
}
