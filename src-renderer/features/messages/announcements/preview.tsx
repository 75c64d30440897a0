import { Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { AnnouncementText } from '@renderer/entities/announcement/announcement-text';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { typedDate } from '@renderer/ui/form/date-input';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { countReaders, type AnnouncementFields } from '@shared/api/messages/announcements';
import { READERS, Timing, type Reader } from '@shared/enums/announcements';
import { formatNumber } from '@shared/japanese/format';

interface PreviewProps {
  values: AnnouncementFields;
  outSince: string | null;
}

/** What is typed so far, at the width of a phone, and how many would see it. */
export function Preview({ values, outSince }: PreviewProps): ReactElement {
  const { title, body, timing, to_office, to_staff, to_families, reach, customer_ids } = values;
  const query = useApi(
    countReaders,
    { to_office, to_staff, to_families, reach, customer_ids },
    { quiet: true, keepPrevious: true },
  );
  const day = timing === Timing.scheduled ? typedDate(values.publish_on) : null;
  const readers = (Object.keys(READERS) as Reader[]).filter((reader) => values[reader]);
  return (
    <Stack spacing={2}>
      <Section title="プレビュー">
        <Box sx={{ p: 2, borderRadius: 1, bgcolor: 'background.default' }}>
          <Typography variant="h1" component="h3" sx={{ mb: 1.5 }}>
            {title.trim() || '（件名）'}
          </Typography>
          <AnnouncementText
            body={body.trim() || '（本文）'}
            publish_at={day ? `${day}T00:00+09:00` : (outSince ?? new Date().toISOString())}
            expires_on={typedDate(values.expires_on)}
          />
        </Box>
      </Section>
      <Section title="読める人数（現時点）">
        <Loaded query={query}>
          {({ data }) =>
            readers.length === 0 ? (
              <Typography variant="body2">宛先が選ばれていません。</Typography>
            ) : (
              <Facts
                items={Object.fromEntries(
                  readers.map((reader) => [READERS[reader], `${formatNumber(data[reader])}人`]),
                )}
              />
            )
          }
        </Loaded>
      </Section>
    </Stack>
  );
}
