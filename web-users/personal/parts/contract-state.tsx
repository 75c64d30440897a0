import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { LinkButton } from '@renderer/ui/links';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import type { ContractHead } from '@shared/api/families/personal';
import { AWAITING_ACCEPTANCE, ProcessStatus, ServiceState } from '@shared/enums/contracts';
import { familyPath } from '@shared/screens/family-screens';
import { Note } from '../../ui/note';
import { periodWords } from './words';

function stateOf({ process_status, service_state }: ContractHead): { label: string; tone: Tone } {
  if (process_status === ProcessStatus.cancelled) return { label: 'お申込み取消', tone: 'neutral' };
  if (process_status === ProcessStatus.returned) return { label: 'ご確認のお願い', tone: 'warning' };
  if (process_status !== ProcessStatus.accepted) return { label: 'お申込みを確認中', tone: 'info' };
  if (service_state === ServiceState.upcoming) return { label: 'ご利用開始前', tone: 'info' };
  return service_state === ServiceState.running
    ? { label: 'ご利用中', tone: 'success' }
    : { label: 'ご利用終了', tone: 'neutral' };
}

/** Where a contract stands, and what an application is waiting for. */
export function ContractState({ contract }: { contract: ContractHead }): ReactElement {
  const { id, process_status, signed, return_message } = contract;
  const waiting = process_status === ProcessStatus.received || process_status === ProcessStatus.inProgress;
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, alignItems: 'center' }}>
        <StatusChip {...stateOf(contract)} />
        {process_status !== ProcessStatus.cancelled && <span>{periodWords(contract)}</span>}
      </Box>
      {waiting && <Note>お申込みの内容を確認しています。料金は、このまま受付となった場合の金額です。</Note>}
      {process_status === ProcessStatus.returned && (
        <Note severity="warning">
          {signed
            ? `お申込みについて、ご確認をお願いいたします。\n${return_message ?? ''}`
            : 'お申込みの内容を、ご契約者に確認しています。'}
        </Note>
      )}
      {signed && AWAITING_ACCEPTANCE.includes(process_status) && (
        <LinkButton
          variant={waiting ? 'outlined' : 'contained'}
          to={familyPath('users.contracts.create', { correct: id })}
        >
          {waiting ? 'お申込みの状況・取下げ' : 'お申込みを直す・取り下げる'}
        </LinkButton>
      )}
    </>
  );
}
