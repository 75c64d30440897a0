import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { accounts, getAccount } from '@shared/api/office/accounts';
import { actionLog, getLoggedActions, type LogEntry } from '@shared/api/office/action-log';
import { formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { personSource } from '@renderer/entities/person/person-source';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import type { Column } from '@renderer/ui/data-table';
import { TextLink } from '@renderer/ui/links';
import { ChoiceFilter, DateFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Picker, type PickerSource } from '@renderer/ui/picker';
import { useFilter } from '@renderer/ui/url-params';
import { LoggedFields } from './logged-fields';

const accountSource: PickerSource = {
  key: 'accounts.pick',
  async search(q, signal) {
    const { data } = await call(accounts.page, { q, per_page: 20 }, { quiet: true, signal });
    return data.map(({ id, name, customer }) => ({ id, name, detail: customer?.name ?? '本社' }));
  },
  byId: async (id, signal) => (await call(getAccount, { id }, { quiet: true, signal })).data,
};

function PickedFilter({
  name,
  ...picker
}: {
  name: string;
  label: string;
  source: PickerSource;
}): ReactElement {
  const [value, setValue] = useFilter(name);
  return (
    <Picker
      {...picker}
      placeholder="すべて"
      value={value ? Number(value) : null}
      onChange={setValue}
      sx={{ width: 170 }}
    />
  );
}

const PERSON: Column<LogEntry, 'at'> = {
  label: '利用者・契約者',
  nowrap: true,
  cell: ({ person }) =>
    person && <TextLink to={pathTo('actionlog', { id: person.id })}>{person.name}</TextLink>,
};

/** The whole log, or one person's. */
export function LogList({ personId }: { personId?: number }): ReactElement {
  const actions = useApi(getLoggedActions, {}).data?.data ?? [];
  const ofEveryone = personId === undefined;
  return (
    <ListView
      list={actionLog}
      fixed={ofEveryone ? {} : { person_id: personId }}
      searchHint="氏名・操作・理由"
      filters={
        <>
          {ofEveryone && <PickedFilter name="person_id" label="利用者・契約者" source={personSource} />}
          <PickedFilter name="account_id" label="操作者" source={accountSource} />
          <ChoiceFilter
            name="action"
            label="操作"
            options={actions.map(({ action, title }) => ({ value: action, label: title }))}
          />
          <DateFilter name="from" label="日付（から）" />
          <DateFilter name="to" label="日付（まで）" />
        </>
      }
      columns={[
        { label: '日時', sort: 'at', nowrap: true, cell: (row) => formatInstant(row.at) },
        { label: '操作者', cell: (row) => <Box sx={{ minWidth: 80, maxWidth: 160 }}>{row.actor_name}</Box> },
        {
          label: '操作',
          nowrap: true,
          cell: ({ title, subject }) => (
            <>
              {title}
              <Box sx={{ fontSize: 12, color: 'text.secondary' }}>{subject}</Box>
            </>
          ),
        },
        ...(ofEveryone ? [PERSON] : []),
        { label: '内容', cell: (row) => <LoggedFields entry={row} /> },
      ]}
    />
  );
}
