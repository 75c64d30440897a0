import type { ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { LinkButton } from '@renderer/ui/links';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { mergePeople } from '@shared/api/stays/collation';
import { CollateStatus } from '@shared/enums/people';
import { pathTo } from '@shared/screens/screens';
import { CandidateList } from './candidate-list';
import { MergeHistory } from '@renderer/entities/person/merge-history';

export default function CandidatesScreen(): ReactElement {
  const { pending, dismissed, merged, labelOf } = CollateStatus;
  return (
    <Page
      title="名寄せ候補"
      actions={
        useMay(mergePeople) && (
          <LinkButton to={pathTo('collation.fromIndex')} variant="outlined">
            候補にない方を統合
          </LinkButton>
        )
      }
    >
      <UrlTabs
        label="状態"
        tabs={{
          pending: { label: labelOf(pending), content: <CandidateList status={pending} /> },
          dismissed: { label: labelOf(dismissed), content: <CandidateList status={dismissed} /> },
          merged: { label: labelOf(merged), content: <MergeHistory /> },
        }}
      />
    </Page>
  );
}
