import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { PersonList } from '@renderer/entities/person/person-list';
import { Page } from '@renderer/ui/page';
import { pathTo } from '@shared/screens/screens';
import { MergeSteps } from './merge-steps';

export default function PickFromScreen(): ReactElement {
  return (
    <Page title="名寄せ：統合元の選択">
      <MergeSteps step={0} />
      <Typography variant="body2">
        重複している2つの登録のうち、なくす方（統合元）を選んでください。
      </Typography>
      <PersonList linkOf={({ id }) => pathTo('collation.fromShow', { fromId: id })} />
    </Page>
  );
}
