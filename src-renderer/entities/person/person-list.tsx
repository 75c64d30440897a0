import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { people, PERSON_DATE_ITEMS, type PersonRow } from '@shared/api/people/persons';
import { PersonPart } from '@shared/enums/people';
import { SearchCustomerUserItem, SearchUserItem } from '@shared/enums/search';
import { formatDate } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { CellText } from '../../ui/cell-text';
import type { Column } from '../../ui/data-table';
import { AdvancedSearch } from '../../ui/list/advanced-search';
import { ChoiceFilter, FlagFilter } from '../../ui/list/filters';
import { ListView } from '../../ui/list/list-view';
import { CustomerFilter } from '../customer/customer-picker';
import { useUser } from '../login/login';
import { PersonChips } from './person-chips';

function phonesOf({ mobile, phone }: PersonRow): ReactElement {
  const [first = null, second] = [mobile, phone].flatMap((number) => (number ? formatPhone(number) : []));
  return <CellText text={first} under={second} />;
}

const COLUMNS: Column<PersonRow, (typeof people.sortKeys)[number]>[] = [
  { label: 'コード', sort: 'code', nowrap: true, cell: (row) => row.code },
  { label: '氏名', sort: 'kana', cell: (row) => <CellText text={row.name} under={row.kana} /> },
  {
    label: '区分',
    nowrap: true,
    cell: (row) => (
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
        {row.parts.map(PersonPart.labelOf).join('・')}
        <PersonChips person={row} />
      </Box>
    ),
  },
  {
    label: '生年月日',
    sort: 'birthday',
    nowrap: true,
    cell: (row) => row.birthday && formatDate(row.birthday),
  },
  { label: '電話番号', cell: phonesOf },
  { label: '住所', cell: (row) => row.address },
];

const FACILITIES: Column<PersonRow, never> = {
  label: '法人',
  cell: ({ customer_names: [latest = null, ...earlier] }) => (
    <CellText text={latest} under={earlier.join('、')} />
  ),
};

interface PersonListProps {
  linkOf: (row: PersonRow) => string;
  /** Someone to leave out. */
  except?: number;
}

/** Users and contractors, with every way of finding one. */
export function PersonList({ linkOf, except }: PersonListProps): ReactElement {
  const isPartner = useUser().customer !== null;
  return (
    <ListView
      list={people}
      searchHint="氏名・カナ・電話・コード"
      linkOf={linkOf}
      fixed={{ except_id: except ?? null }}
      columns={isPartner ? COLUMNS : [...COLUMNS, FACILITIES]}
      filters={
        <>
          <CustomerFilter />
          <ChoiceFilter name="part" label="区分" options={PersonPart.options} />
          <FlagFilter name="with_retired" label="使用停止も表示" />
          <AdvancedSearch
            items={isPartner ? SearchCustomerUserItem : SearchUserItem}
            dateItems={PERSON_DATE_ITEMS}
          />
        </>
      }
    />
  );
}
