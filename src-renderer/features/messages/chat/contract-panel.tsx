import { Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { chatPath } from '@renderer/entities/chat/chat-path';
import { ContractStatus } from '@renderer/entities/contract/contract-status';
import { placeOf } from '@renderer/entities/contract/place';
import { useUser } from '@renderer/entities/login/login';
import { Facts } from '@renderer/ui/facts';
import { LinkButton, TextLink } from '@renderer/ui/links';
import type { Thread } from '@shared/api/messages/chat';
import { formatPeriod } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

/** The contract that a thread is about, and the ways to the other threads about it. */
export function ContractPanel({ thread }: { thread: Thread }): ReactElement | null {
  const isPartner = useUser().customer !== null;
  const { contract } = thread;
  if (!contract) return null;
  const contract_id = contract.id;
  return (
    <Stack component="section" aria-label="契約の概要" spacing={1.5} useFlexGap sx={{ p: 2 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1 }}>
        <Typography variant="h2">{contract.user_name}</Typography>
        <ContractStatus contract={contract} />
      </Box>
      <Facts
        items={{
          契約: (
            <TextLink to={pathTo('contracts.edit', { id: contract_id })}>{contract.contract_no}</TextLink>
          ),
          契約者: contract.contractor_name ?? '未定',
          場所: placeOf(contract),
          プラン: contract.plan_name,
          期間: formatPeriod(contract),
        }}
      />
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
        {contract.family_reachable &&
          (thread.with !== 'family' || thread.title !== contract.contractor_name) && (
            <LinkButton variant="outlined" to={chatPath(isPartner, { type_from: 'contractor', contract_id })}>
              契約者とチャット
            </LinkButton>
          )}
        {thread.with === 'family' && (
          <LinkButton variant="outlined" to={chatPath(isPartner, { type_from: 'customer', contract_id })}>
            {isPartner ? '本社' : '法人'}とチャット
          </LinkButton>
        )}
      </Box>
    </Stack>
  );
}
