import { Box, Card } from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { getOffer } from '@shared/api/stays/contracts';
import { outranks } from '@shared/enums/accounts';
import { only } from '@shared/enums/define';
import { Role } from '@shared/enums/roles';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { CheckboxesInput } from '@renderer/ui/form/checkboxes-input';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import type { Field, FormState } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { RoleGuide } from './account-parts';
import { SectionInput } from './section-input';

interface AccountFormProps {
  form: FormState & { field: (name: 'name' | 'login' | 'role' | 'section_id' | 'ward_ids') => Field };
  roles: readonly Role[];
  customerId: number | null;
  /** Leaves out the name and the address. */
  roleOnly?: boolean;
  addressHelp?: string;
  /** The verb on the button. */
  action: string;
  cancelTo: string;
}

export function AccountForm(props: AccountFormProps): ReactElement {
  const { form, roles, customerId, roleOnly, addressHelp, action, cancelTo } = props;
  const own = useUser().role;
  const role: unknown = useWatch({ control: form.hook.control, name: 'role' });
  const { hook } = form;
  // Only role 35 has wards, so those ticked before choosing another role are not sent.
  useEffect(() => {
    if (role !== Role.CustomerGu) hook.setValue('ward_ids', []);
    else hook.resetField('ward_ids');
  }, [hook, role]);
  const grantable = only(Role, ...roles.filter((each) => !outranks(each, own)));
  return (
    <>
      <Card sx={{ p: 2 }}>
        <Form form={form}>
          <Fields>
            {!roleOnly && (
              <>
                <TextInput field={form.field('name')} label="氏名" required autoFocus span={3} />
                <TextInput
                  field={form.field('login')}
                  label="メールアドレス"
                  required
                  inputMode="email"
                  help={addressHelp}
                  span={3}
                />
                <SectionInput field={form.field('section_id')} customerId={customerId} />
              </>
            )}
            <SelectInput
              field={form.field('role')}
              label="権限"
              required
              options={grantable.options}
              span={3}
            />
            {customerId !== null && role === Role.CustomerGu && (
              <WardsInput field={form.field('ward_ids')} customerId={customerId} />
            )}
          </Fields>
          <Box sx={{ display: 'flex', justifyContent: 'flex-end', gap: 1 }}>
            <LinkButton to={cancelTo}>キャンセル</LinkButton>
            <SubmitButton>{action}</SubmitButton>
          </Box>
        </Form>
      </Card>
      <RoleGuide roles={roles} />
    </>
  );
}

function WardsInput({ field, customerId }: { field: Field; customerId: number }): ReactElement {
  const wards = useApi(getOffer, { id: customerId });
  return (
    <Loaded query={wards}>
      {({ data }) => (
        <CheckboxesInput
          row
          field={field}
          label="担当病棟"
          help="選択しなければ、すべての病棟を担当します"
          options={data.wards.map(({ id, name }) => ({ value: id, label: name }))}
        />
      )}
    </Loaded>
  );
}
