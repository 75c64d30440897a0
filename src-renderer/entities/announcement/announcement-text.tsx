import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { dateInJapan, type IsoDate } from '@shared/japanese/calendar';
import { formatLongDate } from '@shared/japanese/format';

export const publishedOn = (instant: string): string => formatLongDate(dateInJapan(new Date(instant)));

interface AnnouncementTextProps {
  body: string;
  publish_at: string;
  expires_on: IsoDate | null;
}

/** All but the title, as every reader and the preview show it. */
export function AnnouncementText({ body, publish_at, expires_on }: AnnouncementTextProps): ReactElement {
  return (
    <Stack spacing={1.5}>
      <Typography variant="body2" color="textSecondary">
        {publishedOn(publish_at)}
      </Typography>
      <Typography sx={{ whiteSpace: 'pre-wrap', lineHeight: 1.8 }}>{body}</Typography>
      {expires_on && (
        <Typography variant="body2" color="textSecondary">
          {formatLongDate(expires_on)}まで掲載
        </Typography>
      )}
    </Stack>
  );
}
