import type { ReactElement, ReactNode } from 'react';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { TextLink } from '@renderer/ui/links';
import { Loaded, LoadedPage } from '@renderer/ui/loaded';
import { Yen } from '@renderer/ui/yen';
import { getContract, type Contract } from '@shared/api/stays/contracts';
import { getDetailEnd } from '@shared/api/stays/ends';
import { EndReason } from '@shared/enums/contracts';
import { EndState } from '@shared/enums/reception';
import { dateInJapan } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { placeOn } from '@shared/rules/place-on';
import { pathTo } from '@shared/screens/screens';
import type { EndKind } from './end-kinds';

/** A contract, or one of its details, whose end is being reported or checked. */
export interface Ending extends Pick<Contract, 'start_on' | 'end_on' | 'end_reason'> {
  contract: Contract;
  detail: Contract['details'][number] | undefined;
  state: EndState;
}

export function targetOf({ detail }: Ending): { kind: 'end' } | { kind: 'end_detail'; detail_id: number } {
  return detail ? { kind: 'end_detail', detail_id: detail.id } : { kind: 'end' };
}

interface LoadedEndingProps {
  kind: EndKind;
  id: number;
  /** It is what the whole page is about. */
  page?: boolean;
  children: (ending: Ending) => ReactNode;
}

export function LoadedEnding({ kind, id, page, children }: LoadedEndingProps): ReactElement {
  const Shown = page ? LoadedPage : Loaded;
  const row = useApi(getDetailEnd, kind === 'detail' ? { id } : null, { quiet: !page });
  const contractId = kind === 'detail' ? row.data?.data.contract_id : id;
  const query = useApi(getContract, contractId === undefined ? null : { id: contractId }, { quiet: !page });
  if (row.isError && !row.data) return <Shown query={row}>{() => null}</Shown>;

  return (
    <Shown query={query}>
      {({ data: contract }) => {
        const detail = kind === 'detail' ? contract.details.find((each) => each.id === id) : undefined;
        // A detail that has since been cancelled must not pass for the whole contract.
        if (kind === 'detail' && !detail) return <Shown query={row}>{() => null}</Shown>;
        const { start_on, end_on, end_reason, end_confirmed } = detail ?? contract;
        const state = end_on === null ? EndState.open : end_confirmed ? EndState.confirmed : EndState.waiting;
        return children({ contract, detail, start_on, end_on, end_reason, state });
      }}
    </Shown>
  );
}

export function EndingFacts({ ending }: { ending: Ending }): ReactElement {
  const { contract, detail, start_on, end_on, end_reason } = ending;
  const { id, contract_no, customer, contractor, billing } = contract;
  const place = placeOn(contract, end_on ?? dateInJapan(new Date()));
  const away = contract.exclusions.find((exclusion) => exclusion.end_on === null);
  return (
    <Facts
      items={{
        契約番号: (
          <TextLink underline="always" to={pathTo('contracts.edit', { id })}>
            {contract_no}
          </TextLink>
        ),
        利用先: [customer.name, place?.ward_name, place?.room].filter(Boolean).join(' '),
        契約者: contractor?.name,
        終了するもの: detail ? `${detail.menu_name}のみ` : '契約全体',
        開始日: formatDate(start_on),
        終了日: end_on !== null && formatDate(end_on),
        終了理由: end_on !== null && end_reason && EndReason.labelOf(end_reason),
        外泊・除外:
          away !== undefined && `${formatDate(away.start_on)} から請求していません（戻り日が未入力）`,
        請求済みの残高: billing !== undefined && <Yen amount={billing.balance} />,
      }}
    />
  );
}
