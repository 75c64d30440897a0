import type { ReactElement } from 'react';
import type { PersonFile } from '@shared/api/people/persons';
import { formatPeriod } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { DataTable } from '../../ui/data-table';
import { TextLink } from '../../ui/links';
import { ContractStatus } from '../contract/contract-status';

/** The contracts that a person uses or has signed. */
export function PersonContracts({ person }: { person: PersonFile }): ReactElement {
  function party(id: number | null, name: string | null): ReactElement | string {
    if (id === null) return '未定';
    return id === person.id ? '本人' : <TextLink to={pathTo('serviceUsers.edit', { id })}>{name}</TextLink>;
  }
  return (
    <DataTable
      label="この方の契約"
      rows={person.contracts}
      linkOf={({ id }) => pathTo('contracts.edit', { id })}
      empty="契約はありません。"
      columns={[
        { label: '契約番号', nowrap: true, cell: (row) => row.contract_no },
        { label: '状態', cell: (row) => <ContractStatus contract={row} /> },
        { label: '法人', cell: (row) => row.customer_name },
        { label: '利用者', nowrap: true, cell: (row) => party(row.user_id, row.user_name) },
        { label: '契約者', nowrap: true, cell: (row) => party(row.contractor_user_id, row.contractor_name) },
        { label: '利用期間', nowrap: true, cell: formatPeriod },
      ]}
    />
  );
}
