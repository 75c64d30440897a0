import { Box, Tab, Tabs } from '@mui/material';
import { useId, type ReactElement, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';

interface UrlTab {
  label: string;
  content: ReactNode;
  /** The office has no use for it so far, so it shows only while the address names it. */
  unused?: boolean;
}

interface UrlTabsProps {
  label: string;
  /** By the value of `?tab=`. The first is the default. */
  tabs: Record<string, UrlTab>;
}

/** Tabs kept in the address. Each has its own filters and page, so changing tab clears the query. */
export function UrlTabs({ label, tabs }: UrlTabsProps): ReactElement {
  const id = useId();
  const [params, setParams] = useSearchParams();
  const [first = '', ...others] = Object.keys(tabs);
  const current = others.find((name) => name === params.get('tab')) ?? first;

  return (
    <Box>
      <Tabs
        aria-label={label}
        value={current}
        onChange={(_, tab: string) => setParams(tab === first ? {} : { tab })}
        sx={{ mb: 2, borderBottom: 1, borderColor: 'divider' }}
      >
        {Object.entries(tabs)
          .filter(([name, { unused }]) => !unused || name === current)
          .map(([name, tab]) => (
            <Tab key={name} id={`${id}-${name}`} value={name} label={tab.label} />
          ))}
      </Tabs>
      <Box key={current} role="tabpanel" aria-labelledby={`${id}-${current}`}>
        {tabs[current]?.content}
      </Box>
    </Box>
  );
}
