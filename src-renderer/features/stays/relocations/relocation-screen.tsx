import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { Picker, type PickerSource } from '@renderer/ui/picker';
import { useUrlParams } from '@renderer/ui/url-params';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { contracts, getContract } from '@shared/api/stays/contracts';
import { ProcessStatus } from '@shared/enums/contracts';
import { formatPeriod } from '@shared/japanese/format';
import { MergeHistory } from '@renderer/entities/person/merge-history';
import { RelocationForm } from './relocation-form';
import { RelocationHistory } from './relocation-history';

const staySource: PickerSource = {
  key: 'transfers.pick',
  async search(q, signal) {
    const filters = { q, process_status: ProcessStatus.accepted, per_page: 20 };
    const { data } = await call(contracts.page, filters, { quiet: true, signal });
    return data.map((row) => ({
      id: row.id,
      name: row.user_name,
      detail: [row.contract_no, row.customer_name, formatPeriod(row)].join('　'),
    }));
  },
  byId: async (id, signal) => ({
    id,
    name: (await call(getContract, { id }, { quiet: true, signal })).data.user.name,
  }),
};

export default function RelocationScreen(): ReactElement {
  return (
    <Page title="転院・転所">
      <UrlTabs
        label="表示"
        tabs={{
          new: { label: '登録', content: <NewTransfer /> },
          transfers: { label: '転院・転所の履歴', content: <RelocationHistory /> },
          merges: { label: '名寄せの履歴', content: <MergeHistory /> },
        }}
      />
    </Page>
  );
}

function NewTransfer(): ReactElement {
  const [params, change] = useUrlParams();
  const id = Number(params.get('contract')) || null;
  const contract = useApi(getContract, id === null ? null : { id });
  return (
    <Stack spacing={2}>
      <Section title="転院・転所する方">
        <Picker
          label="利用者"
          placeholder="氏名・カナ・電話・契約番号で検索"
          helperText="今の契約を終了し、転院先の契約を登録します"
          source={staySource}
          value={id}
          onChange={(picked) => change({ contract: picked })}
          sx={{ maxWidth: 480, mt: 0.75 }}
        />
      </Section>
      <Loaded query={contract}>{({ data }) => <RelocationForm key={data.id} contract={data} />}</Loaded>
    </Stack>
  );
}
