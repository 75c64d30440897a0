import { Box, Tab, Tabs } from '@mui/material';
import type { ReactElement } from 'react';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { type Place } from '@renderer/entities/ward/use-place';
import { Picker } from '@renderer/ui/picker';
import { useUrlParams } from '@renderer/ui/url-params';
import { ALL_WARDS } from '@shared/ward-stay';

/** For head office. A partner has only its own facility. */
export function FacilityPicker({ place }: { place: Place | null }): ReactElement | null {
  const [, change] = useUrlParams();
  if (useUser().customer) return null;
  return (
    <Picker
      source={customerSource}
      label="法人"
      placeholder="名前で検索"
      value={place?.customer_id ?? null}
      onChange={(customer_id) => change({ customer_id, ward_id: null })}
      sx={{ width: 280 }}
    />
  );
}

interface WardTabsProps {
  place: Place;
  wards: readonly { id: number; name: string; count: number }[];
  count: number;
}

export function WardTabs({ place, wards, count }: WardTabsProps): ReactElement {
  const [, change] = useUrlParams();
  const tabs = [{ id: ALL_WARDS, name: 'すべて', count }, ...wards];
  return (
    <Tabs
      aria-label="病棟"
      variant="scrollable"
      value={tabs.find(({ id }) => id === place.ward_id)?.id ?? ALL_WARDS}
      onChange={(_, ward_id: number | string) => change({ ward_id })}
      sx={{ borderBottom: 1, borderColor: 'divider' }}
    >
      {tabs.map((tab) => (
        <Tab
          key={tab.id}
          value={tab.id}
          sx={{ fontSize: 15 }}
          label={
            <span>
              {tab.name}{' '}
              <Box component="span" sx={{ fontWeight: 400 }}>
                {tab.count}
              </Box>
            </span>
          }
        />
      ))}
    </Tabs>
  );
}
