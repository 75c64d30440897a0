import { Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { Conversation } from '@renderer/entities/chat/conversation';
import { ThreadSummary } from '@renderer/entities/chat/thread-summary';
import { useApi } from '@renderer/platform/queries';
import { Failure, Loaded } from '@renderer/ui/loaded';
import { getOwnThreads, getThread, openOwnThread, type FamilyLine } from '@shared/api/messages/chat';
import { familyPath } from '@shared/screens/family-screens';
import { HOME, type Back } from '../../ui/back';
import { FamilyPage, Panel } from '../../ui/family-page';
import { LinkRow, Rows } from '../parts/rows';

const LIST = { to: familyPath('users.chat'), label: 'チャットの一覧' };

/** The height of the page's heading, in pixels. */
const ABOVE = 200;

interface Address {
  id: string | number | null;
  with: string;
  contract_id: string | number | null;
}

export default function ChatScreen(): ReactElement {
  const [params] = useSearchParams();
  const query = useApi(getOwnThreads, {}, { quiet: true, live: 'chat' });
  const lines = query.data?.data ?? [];
  const [id, other] = [params.get('thread'), params.get('with')];
  const named = id !== null || other !== null;
  // With only one to choose from, there is no list.
  const only = lines.length === 1 ? lines[0] : undefined;
  const address = named ? { id, with: other ?? '', contract_id: params.get('contract_id') } : only;
  if (address) return <ThreadPage address={address} back={only ? HOME : LIST} />;

  const begun = lines.filter((line) => line.id !== null);
  const unbegun = lines.filter((line) => line.id === null);
  return (
    <FamilyPage back={HOME}>
      <Loaded query={query}>
        {() => (
          <>
            <Lines title="これまでのやりとり" lines={begun} />
            <Lines title="新しく問い合わせる" lines={unbegun} />
          </>
        )}
      </Loaded>
    </FamilyPage>
  );
}

function Lines({ title, lines }: { title: string; lines: FamilyLine[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <Panel title={title}>
      <Rows>
        {lines.map((line) => {
          const { id, with: other, contract_id } = line;
          const to = familyPath('users.chat', id === null ? { with: other, contract_id } : { thread: id });
          return (
            <LinkRow key={to} to={to}>
              <ThreadSummary line={line} />
            </LinkRow>
          );
        })}
      </Rows>
    </Panel>
  );
}

function ThreadPage({ address, back }: { address: Address; back: Back }): ReactElement {
  const { id: given, with: other, contract_id } = address;
  const opened = useApi(openOwnThread, given === null ? { with: other, contract_id } : null, { quiet: true });
  const id = given ?? opened.data?.data.id;
  const query = useApi(getThread, id === undefined ? null : { id }, { quiet: true, live: 'chat' });
  const thread = query.data?.data;
  // Once it is open, the conversation reports its own failures.
  if (!thread) {
    const failed = [opened, query].find(({ isError }) => isError);
    return <FamilyPage back={back}>{failed && <Failure query={failed} />}</FamilyPage>;
  }
  return (
    <FamilyPage back={back} title={thread.title}>
      <Typography sx={{ mt: -1.5 }}>{thread.about}</Typography>
      <Card
        sx={{
          mx: '-8px',
          height: `calc(100dvh - ${ABOVE}px)`,
          minHeight: '22rem',
          display: 'flex',
          flexDirection: 'column',
        }}
      >
        <Conversation
          key={thread.id}
          thread={thread}
          empty="ご質問やご連絡をお書きください。お急ぎのときは、お電話ください。"
        />
      </Card>
    </FamilyPage>
  );
}
