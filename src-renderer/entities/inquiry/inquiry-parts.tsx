import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { SharedInquiry } from '@shared/api/messages/inquiries';
import { InquiryStatus } from '@shared/enums/office';
import { formatInstant } from '@shared/japanese/format';
import { Facts } from '../../ui/facts';
import { StatusChip, type Tone } from '../../ui/status-chip';

const TONES: Record<InquiryStatus, Tone> = { open: 'warning', working: 'info', done: 'neutral' };

export function InquiryStatusChip({ status }: { status: InquiryStatus }): ReactElement {
  return <StatusChip label={InquiryStatus.labelOf(status)} tone={TONES[status]} />;
}

export function InquiryText({ inquiry }: { inquiry: SharedInquiry }): ReactElement {
  return (
    <>
      <Typography variant="body2" sx={{ fontWeight: 700, my: 0.5 }}>
        {inquiry.subject}
      </Typography>
      <Facts items={{ 内容: inquiry.question, 回答: inquiry.answer }} />
    </>
  );
}

/** A whole record, for a narrow column. */
export function InquiryNote({ inquiry }: { inquiry: SharedInquiry }): ReactElement {
  return (
    <Box>
      <Box sx={{ display: 'flex', gap: 1, typography: 'body2', color: 'text.secondary' }}>
        <InquiryStatusChip status={inquiry.status} />
        {formatInstant(inquiry.received_at)} {inquiry.caller_name}
      </Box>
      <InquiryText inquiry={inquiry} />
    </Box>
  );
}
