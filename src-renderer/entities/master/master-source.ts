import type { Page } from '@shared/api/kit/list';
import type { Master, MasterRow } from '@shared/api/kit/master';
import { call } from '../../platform/api';
import type { PickerSource } from '../../ui/picker';

type Listed = MasterRow & { code?: string };

/** Lets a picker choose among a master's rows. Retired ones are offered only for a filter. */
export function masterSource(
  master: Master<Listed, unknown, unknown, unknown, string>,
  { with_retired = false } = {},
): PickerSource {
  return {
    key: `${master.page.name} ${String(with_retired)}`,
    async search(q, signal) {
      const { data } = (await call(
        master.page,
        { q, with_retired, per_page: 20 },
        { quiet: true, signal },
      )) as Page<Listed>;
      return data.map(({ id, name, code }) => ({ id, name, detail: code }));
    },
    byId: async (id, signal) => (await call(master.get, { id }, { quiet: true, signal })).data,
  };
}
