import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { TextLink } from '@renderer/ui/links';
import { contracts } from '@shared/api/stays/contracts';
import { ProcessStatus } from '@shared/enums/contracts';
import { overlaps, type Period } from '@shared/japanese/calendar';
import { formatPeriod } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

/** Leads to a known user's other contracts for these days, before the form is filled in for nothing. */
export function OtherContracts({ userId, period }: { userId: number; period: Period }): ReactElement | null {
  const theirs = useApi(contracts.page, { user_id: userId }, { quiet: true }).data?.data ?? [];
  const clashing = theirs.filter(
    (other) => other.process_status !== ProcessStatus.cancelled && overlaps(other, period),
  );
  if (clashing.length === 0) return null;
  return (
    <Alert severity="warning">
      この利用者には、期間の重なる契約があります。同じ法人で同じサービスを重ねることはできません。プランやオプションは、その契約の画面で変更してください。別の法人の契約なら、終了か請求除外を入力してください。
      {clashing.map((other) => (
        <div key={other.id}>
          <TextLink to={pathTo('contracts.edit', { id: other.id })} underline="always">
            {other.contract_no}
          </TextLink>
          {`　${other.customer_name}　${formatPeriod(other)}`}
        </div>
      ))}
    </Alert>
  );
}
