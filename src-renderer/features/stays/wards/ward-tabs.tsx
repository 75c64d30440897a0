import { Box, Tab, Tabs } from '@mui/material';
import type { ReactElement } from 'react';
import type { Place } from '@renderer/entities/ward/use-place';
import { useUrlParams } from '@renderer/ui/url-params';
import { ALL_WARDS } from '@shared/rules/ward-stay';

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
