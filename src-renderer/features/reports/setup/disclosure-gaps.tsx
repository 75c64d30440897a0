import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { LinkButton } from '@renderer/ui/links';
import type { Setup } from '@shared/api/office/setup';
import { pathTo } from '@shared/screens/screens';

/** Stands beside the checklist, and outlasts it: a company may begin to take cards at any time. */
export function DisclosureGaps({ setup }: { setup: Setup }): ReactElement | null {
  if (setup.disclosure_gaps.length === 0) return null;
  return (
    <Alert
      severity="warning"
      role="note"
      action={
        <LinkButton size="small" to={pathTo('companyMaster.show', { id: setup.issuer_id })}>
          入力する
        </LinkButton>
      }
    >
      カード決済には「特定商取引法に基づく表記」が必要です。未入力：{setup.disclosure_gaps.join('、')}
    </Alert>
  );
}
