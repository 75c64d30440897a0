import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { PersonChips } from '@renderer/entities/person/person-chips';
import { CellText } from '@renderer/ui/cell-text';
import { LinkButton, TextLink } from '@renderer/ui/links';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip } from '@renderer/ui/status-chip';
import { candidates, mergePeople, type Candidate } from '@shared/api/stays/collation';
import type { PersonRow } from '@shared/api/people/persons';
import { CollateStatus } from '@shared/enums/people';
import { formatDate, formatInstant } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { pathTo } from '@shared/screens/screens';
import { judge } from './judge';

export function CandidateList({ status }: { status: CollateStatus }): ReactElement {
  const pending = status === CollateStatus.pending;
  return (
    <ListView
      list={candidates}
      fixed={{ status }}
      searchHint="氏名・カナ・電話・コード"
      empty={pending ? '重複が疑われる登録はありません。' : '別人と判定した組はありません。'}
      columns={[
        { label: '先の登録', sort: 'kana', cell: (row) => <Summary person={row.person} /> },
        { label: '後の登録', sort: 'found', cell: (row) => <Summary person={row.other} /> },
        {
          label: '一致する項目',
          cell: ({ reasons }) => (
            <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5, maxWidth: 220 }}>
              {reasons.map((reason) => (
                <StatusChip key={reason} label={reason} tone="info" />
              ))}
            </Box>
          ),
        },
        {
          label: '判定',
          nowrap: true,
          cell: (row) => (pending ? <Verdicts pair={row} /> : <Dismissal pair={row} />),
        },
      ]}
    />
  );
}

function Summary({ person }: { person: PersonRow }): ReactElement {
  const { id, code, name, kana, birthday, mobile, phone, address, customer_names } = person;
  const numbers = [mobile, phone].flatMap((number) => (number ? formatPhone(number) : []));
  const lines = [
    [code, birthday && `${formatDate(birthday)} 生`, ...numbers],
    [address],
    [customer_names.join('、') || '契約なし'],
  ];
  return (
    <Box sx={{ py: 0.5 }}>
      <TextLink to={pathTo('serviceUsers.edit', { id })} sx={{ fontWeight: 600, mr: 1 }}>
        {kana === null ? name : `${name}（${kana}）`}
      </TextLink>
      <PersonChips person={person} />
      {lines.map((parts, index) => (
        <Typography key={index} variant="caption" component="p" color="textSecondary">
          {parts.filter(Boolean).join('　')}
        </Typography>
      ))}
    </Box>
  );
}

function Verdicts({ pair: { person, other } }: { pair: Candidate }): ReactElement {
  return (
    <>
      {useMay(mergePeople) && (
        <LinkButton
          to={pathTo('collation.toShow', { fromId: other.id, toId: person.id })}
          size="small"
          variant="outlined"
          sx={{ mr: 1 }}
        >
          比べて統合
        </LinkButton>
      )}
      <Button size="small" onClick={() => judge(person.id, other.id, CollateStatus.dismissed)}>
        別人とする
      </Button>
    </>
  );
}

function Dismissal({
  pair: { person, other, dismissed_by, dismissed_at },
}: {
  pair: Candidate;
}): ReactElement {
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
      <Box>
        <CellText text={dismissed_by} under={dismissed_at && formatInstant(dismissed_at)} />
      </Box>
      <Button size="small" onClick={() => judge(person.id, other.id, CollateStatus.pending)}>
        判定を取消
      </Button>
    </Box>
  );
}
