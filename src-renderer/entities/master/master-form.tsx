import { Box, Button, Card } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { saved, type Endpoint } from '@shared/api/kit/endpoint';
import type { MasterRow } from '@shared/api/kit/master';
import { fillPath } from '@shared/screens/paths';
import { screens } from '@shared/screens/screens';
import { call } from '../../platform/api';
import { refreshAll } from '../../platform/queries';
import { useTrail } from '../../platform/remembered';
import { confirm } from '../../ui/confirm';
import { Fields, Form, SubmitButton } from '../../ui/form/form';
import { FormDialog } from '../../ui/form/form-dialog';
import { useApiForm, type Field, type FormState } from '../../ui/form/use-api-form';
import { LinkButton } from '../../ui/links';
import { Page } from '../../ui/page';
import { StatusChip } from '../../ui/status-chip';
import { toast, toastError } from '../../ui/toast';
import type { MasterView } from './master-view';
import { useFilteredReferences } from './use-filtered-references';

interface MasterFormProps<Row, Typed> {
  view: MasterView<Row, Typed, string>;
  row?: Row;
}

export function RetiredChip({ retired }: { retired: boolean }): ReactElement | null {
  return retired ? <StatusChip label="使用停止" /> : null;
}

function useMasterForm<Row extends MasterRow, Typed>(
  { view, row }: MasterFormProps<Row, Typed>,
  onSaved: (id: number) => void,
): [FormState, (name: string) => Field] {
  const { master, defaults = {}, confirmSave } = view;
  const references = useFilteredReferences();
  const form = useApiForm<Endpoint>(row ? master.update : master.create, {
    defaults: row ?? { ...defaults, ...references },
    success: `${master.noun}を${row ? '保存' : '登録'}しました`,
    confirm: confirmSave && ((values) => confirmSave(values as Typed)),
    onSaved: (answer) => onSaved(saved.parse(answer).data.id),
  });
  return [form, (name) => ({ form, name })];
}

export function MasterDialog<Row extends MasterRow, Typed>({
  view,
  onClose,
}: MasterFormProps<Row, Typed> & { onClose: () => void }): ReactElement {
  const [form, field] = useMasterForm({ view }, onClose);
  return (
    <FormDialog form={form} title={`${view.master.noun}の登録`} action="登録" onClose={onClose}>
      <Fields>
        <view.Inputs field={field} />
      </Fields>
    </FormDialog>
  );
}

export function MasterFormPage<Row extends MasterRow, Typed>({
  view,
  row,
}: MasterFormProps<Row, Typed>): ReactElement {
  const { master, screens: names, whenRetired } = view;
  const navigate = useNavigate();
  const list = useTrail(({ visited }) => visited[names.index]) ?? fillPath(screens[names.index].path, {});
  const opens = !row && view.opensWhenCreated && names.show;
  const [form, field] = useMasterForm(
    { view, row },
    (id) => void navigate(opens ? fillPath(screens[opens].path, { id }) : list),
  );

  const [retiring, setRetiring] = useState(false);
  const RetireDialog = typeof whenRetired === 'string' ? null : whenRetired;

  async function toggleRetired({ id, version, name, retired }: Row): Promise<void> {
    if (!retired) {
      if (typeof whenRetired !== 'string') {
        setRetiring(true);
        return;
      }
      const question = {
        title: `「${name}」の使用を停止しますか？`,
        body: `${whenRetired}後から再開できます。`,
        action: '停止する',
        destructive: true,
      };
      if (!(await confirm(question))) return;
    }
    await call(master.retire, { id, version, retired: !retired });
    toast(`使用を${retired ? '再開' : '停止'}しました`);
    await navigate(list);
  }

  return (
    <Page
      narrow
      title={`${master.noun}の${row ? '編集' : '登録'}`}
      badges={row && <RetiredChip retired={row.retired} />}
    >
      <Form form={form}>
        <Card sx={{ p: 3 }}>
          <Fields>
            <view.Inputs field={field} row={row} />
          </Fields>
        </Card>
        <Box sx={{ display: 'flex', gap: 1 }}>
          <SubmitButton>{row ? '保存' : '登録'}</SubmitButton>
          <LinkButton to={list}>キャンセル</LinkButton>
          {row && (
            <Button
              color={row.retired ? 'primary' : 'error'}
              // It saves nothing else, so it waits until the form's own edits are saved or undone.
              disabled={form.hasEdits}
              onClick={() => void toggleRetired(row).catch(toastError).finally(refreshAll)}
              sx={{ ml: 'auto' }}
            >
              使用を{row.retired ? '再開' : '停止'}
            </Button>
          )}
        </Box>
      </Form>
      {retiring && row && RetireDialog && (
        <RetireDialog row={row} onRetired={() => void navigate(list)} onClose={() => setRetiring(false)} />
      )}
    </Page>
  );
}
