import { Alert, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { getDisclosure, saveDisclosure, type Disclosure } from '@shared/api/office/disclosure';
import { STANDARD_PRIVACY_POLICY, STANDARD_REFUND_POLICY } from '@shared/wording/standard-policies';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';

const whoseText = (own: string | null): string => (own === null ? '標準の文面' : '自社の文面');

export function DisclosureSection(): ReactElement {
  const [editing, setEditing] = useState(false);
  const mayEdit = useMay(saveDisclosure);
  return (
    <Loaded query={useApi(getDisclosure, {})}>
      {({ data }) => (
        <Section
          title="公開ページ"
          actions={
            mayEdit && (
              <Button variant="outlined" onClick={() => setEditing(true)}>
                記載を変更
              </Button>
            )
          }
        >
          {data.gaps.length > 0 && (
            <Alert severity="info" role="note" sx={{ mb: 2 }}>
              未入力：{data.gaps.join('、')}
            </Alert>
          )}
          <Facts
            items={{
              特定商取引法の表記: data.commerce_url,
              プライバシーポリシー: `${data.privacy_url}（${whoseText(data.privacy_policy)}）`,
              '代表者・責任者': data.representative,
              電話の受付時間: data.phone_hours,
              メールアドレス: data.contact_email,
              '解約・返品・返金': whoseText(data.refund_policy),
            }}
          />
          {editing && <DisclosureDialog stored={data} onClose={() => setEditing(false)} />}
        </Section>
      )}
    </Loaded>
  );
}

interface DisclosureDialogProps {
  stored: Disclosure & { version: number };
  onClose: () => void;
}

function DisclosureDialog({ stored, onClose }: DisclosureDialogProps): ReactElement {
  const form = useApiForm(saveDisclosure, {
    defaults: stored,
    success: '公開ページを更新しました',
    onSaved: onClose,
  });
  const { field } = form;
  return (
    <FormDialog form={form} title="公開ページの記載" action="保存する" onClose={onClose}>
      <Fields>
        <TextInput field={field('representative')} label="代表者・責任者の氏名" autoFocus span={3} />
        <TextInput field={field('phone_hours')} label="電話の受付時間" help="例：平日 9:00〜17:00" span={3} />
        <TextInput field={field('contact_email')} label="問い合わせ用のメールアドレス" />
        <TextInput
          field={field('refund_policy')}
          label="解約・返品・返金"
          help="空欄なら標準の文面です。自社の利用規約と食い違わないか、お確かめください"
          placeholder={STANDARD_REFUND_POLICY}
          rows={4}
        />
        <TextInput
          field={field('privacy_policy')}
          label="プライバシーポリシー"
          help="空欄なら標準の文面です。■で始まる行は見出しになり、窓口は末尾に自動で付きます"
          placeholder={STANDARD_PRIVACY_POLICY}
          rows={8}
        />
      </Fields>
    </FormDialog>
  );
}
