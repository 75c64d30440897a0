import type { ReactElement } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { getOwnContract, type OwnContract } from '@shared/api/families/personal';
import { ProcessStatus, RequestStatus } from '@shared/enums/contracts';
import { HOME } from '../../ui/back';
import { Panel } from '../../ui/family-page';
import { Folded } from '../../ui/folded';
import { ContractState } from '../parts/contract-state';
import { RecordPage } from '../parts/record-page';
import { Requests } from '../parts/requests';
import { Whose } from '../parts/rows';
import { Payment, Services } from './arrangements';
import { MonthCharges } from './month-charges';
import { MandateProgress } from '../parts/mandate-progress';

/** With `?view=changes` it leaves out the charges, under which the ways to change or end are hard to find. */
export default function ContractScreen(): ReactElement {
  const toChange = useSearchParams()[0].get('view') === 'changes';
  return (
    <RecordPage
      query={useApi(getOwnContract, { id: useParams().id ?? '' })}
      back={HOME}
      title={toChange ? 'ご契約の変更・終了' : undefined}
    >
      {(contract) => <Contract key={contract.id} contract={contract} charges={!toChange} />}
    </RecordPage>
  );
}

function Contract({ contract, charges }: { contract: OwnContract; charges: boolean }): ReactElement {
  const waiting = contract.requests.filter(({ status }) => status === RequestStatus.pending);
  const answered = contract.requests.filter((request) => !waiting.includes(request));
  const cancelled = contract.process_status === ProcessStatus.cancelled;
  const arrangements = (
    <>
      <Services contract={contract} />
      {!cancelled && <Payment contract={contract} />}
      {answered.length > 0 && (
        <Folded label={`これまでのお申し出（${answered.length}件）`}>
          <Panel>
            <Requests requests={answered} />
          </Panel>
        </Folded>
      )}
    </>
  );
  return (
    <>
      <Whose {...contract} />
      <ContractState contract={contract} />
      <MandateProgress contractId={contract.id} />
      {waiting.length > 0 && (
        <Panel title="変更のお申し出">
          <Requests requests={waiting} />
        </Panel>
      )}
      {charges && !cancelled ? <MonthCharges contract={contract}>{arrangements}</MonthCharges> : arrangements}
    </>
  );
}
