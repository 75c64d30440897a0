import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { getThresholdDay } from '@shared/api/office/company';
import { useUser } from '../../entities/login/login';
import { useApi } from '../../platform/queries';

export function ThresholdBanner(): ReactElement | null {
  const { data: day } = useApi(getThresholdDay, { companyId: useUser().company_id }, { quiet: true });
  if (!day) return null;
  const when = day === 31 ? '末日' : `${day}日`;
  return (
    <Typography
      role="note"
      variant="body2"
      sx={{ px: { xs: 2, md: 3 }, py: 0.5, fontSize: 13, bgcolor: 'secondary.light', color: 'warning.main' }}
    >
      請求額確定日は<strong>毎月{when}</strong>です。前月分の契約の入力は{when}までに済ませてください。
    </Typography>
  );
}
