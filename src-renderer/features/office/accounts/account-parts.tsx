import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { Account } from '@shared/api/office/accounts';
import { AccountStatus } from '@shared/enums/accounts';
import { Role } from '@shared/enums/roles';
import { DataTable } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';

const TONES = { active: 'success', invited: 'info', disabled: 'neutral' } as const;

export const RIGHTS: Record<Role, { sees: string; may: string }> = {
  [Role.Syscon]: {
    sees: '自社のすべて',
    may: '本社管理者のすべての操作、操作ログの閲覧、システム停止中の作業',
  },
  [Role.CompanySu]: {
    sees: '自社のすべて',
    may: '本社担当者のすべての操作、マスタとアカウントの管理、月次締め、再発行、返金、貸倒、ファイル取込、APIトークン',
  },
  [Role.CompanyGu]: { sees: '自社のすべて', may: '申込みの受付、契約の登録と訂正、入金と配布の登録' },
  [Role.CustomerSu]: {
    sees: '自法人の利用者と契約',
    may: '法人担当者のすべての操作、契約編集、職員のアカウントと担当病棟の管理',
  },
  [Role.CustomerGu]: {
    sees: '担当病棟の利用者と契約（指定がなければ全病棟）',
    may: '申込み、プラン変更、外泊、病棟の移動、配布、利用終了の登録',
  },
  [Role.Contractor]: { sees: '自分が契約者の契約', may: 'ご契約者ページの利用' },
};

export const CANNOT_CHANGE = '自分より上位のアカウントは変更できません。';

export function AccountChip({ account }: { account: Account }): ReactElement {
  const { status, link_expires_at } = account;
  if (status === AccountStatus.invited && link_expires_at === null)
    return <StatusChip label="要再招待" tone="warning" />;
  return <StatusChip label={AccountStatus.labelOf(status)} tone={TONES[status]} />;
}

export function roleInWords({ role, is_owner }: Account): string {
  return Role.labelOf(role) + (is_owner ? '（オーナー）' : '');
}

export function wardsInWords({ wards }: Account): string {
  return wards.map(({ name }) => name).join('、') || 'すべての病棟';
}

export function RoleGuide({ roles }: { roles: readonly Role[] }): ReactElement {
  return (
    <Section title="権限ごとにできること" flush>
      <DataTable
        label="権限ごとにできること"
        rows={roles.map((id) => ({ id, ...RIGHTS[id] }))}
        columns={[
          { label: '権限', nowrap: true, cell: ({ id }) => Role.labelOf(id) },
          { label: '見られる範囲', nowrap: true, cell: ({ sees }) => sees },
          { label: 'できること', cell: ({ may }) => may },
        ]}
      />
      <Typography variant="body2" color="textSecondary" sx={{ px: 2, py: 1.5 }}>
        変更はログイン中の人にもすぐに反映されます。自分より上位の権限は付与できません。
      </Typography>
    </Section>
  );
}
