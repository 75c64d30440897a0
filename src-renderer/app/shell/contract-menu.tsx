import { Box, Divider, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { getContract, type Contract } from '@shared/api/stays/contracts';
import { allows } from '@shared/enums/roles';
import { fillPath } from '@shared/screens/paths';
import { pathTo, screens, type ScreenName } from '@shared/screens/screens';
import { whyUnavailable, type EditTarget } from '../../entities/contract/edit-targets';
import { useUser } from '../../entities/login/login';
import { useApi } from '../../platform/queries';
import { useTrail } from '../../platform/remembered';
import { useScreen } from '../use-screen';
import { MenuGroup, MenuLink } from './menu-link';

const EDITS: { target: EditTarget; label: string; accessKey: string }[] = [
  { target: 'user', label: '利用者情報編集', accessKey: 'a' },
  { target: 'contractor', label: '契約者情報編集', accessKey: 'w' },
  { target: 'contractEdit', label: '契約編集', accessKey: 'r' },
  { target: 'contractCreate', label: '契約追加', accessKey: 't' },
  { target: 'changeContractor', label: '契約者変更', accessKey: 'g' },
];

/** Other screens about the same contract. Each is offered to the roles that may open it. */
const RELATED: {
  screen: ScreenName;
  label: string;
  params: (contract: Contract) => Parameters<typeof fillPath>[1];
  /** Whom it is about, where the screen alone does not say. */
  about?: 'user' | 'contractor';
}[] = [
  { screen: 'contracts.edit', label: '契約詳細', params: ({ id }) => ({ id }) },
  {
    screen: 'companychat',
    label: '利用者チャット',
    about: 'user',
    params: ({ id, user_id }) => ({ user_id, type_from: 'user', contract_id: id }),
  },
  {
    screen: 'restoinquiries',
    label: '利用者問い合わせ',
    about: 'user',
    params: ({ user }) => ({ userCode: user.code }),
  },
  {
    screen: 'companychat',
    label: '契約者チャット',
    about: 'contractor',
    params: ({ id, contractor_user_id }) => ({
      user_id: contractor_user_id,
      type_from: 'contractor',
      contract_id: id,
    }),
  },
  {
    screen: 'restoinquiries',
    label: '契約者問い合わせ',
    about: 'contractor',
    params: ({ contractor }) => ({ userCode: contractor?.code }),
  },
  {
    screen: 'customerchat',
    label: '本社とチャット',
    about: 'user',
    params: ({ id }) => ({ type_from: 'customer', contract_id: id }),
  },
  {
    screen: 'serviceUsers.receiptShipmentIndex',
    label: '入荷・出荷',
    params: ({ id, user_id }) => ({ id: user_id, record: JSON.stringify({ contract_id: id }) }),
  },
  { screen: 'distributionHistory', label: '配布履歴', params: ({ user_id }) => ({ id: user_id }) },
  { screen: 'serviceUsers.billIndex', label: '請求・入金・売掛', params: ({ user_id }) => ({ id: user_id }) },
  { screen: 'actionlog', label: '操作ログ', params: ({ user_id }) => ({ id: user_id }) },
];

/** Where 戻る leads: the route's back target, as it was left, and for a contract page the stored contract. */
function useBackPath(): string | null {
  const { back } = useScreen();
  const { contractId, visited } = useTrail();
  if (back === undefined) return null;
  if (back !== 'contracts.edit') return visited[back] ?? fillPath(screens[back].path, {});
  if (contractId === null) return null;
  const page = pathTo(back, { id: contractId });
  return visited[back]?.startsWith(`${page}?`) ? visited[back] : page;
}

/** The top of the side menu: the contract's own items where the route asks for them, and 戻る. */
export function ContractMenu(): ReactElement | null {
  const { contractMenu, quiet } = useScreen();
  const contractId = useTrail((trail) => trail.contractId);
  const contract = useApi(getContract, contractMenu && contractId !== null ? { id: contractId } : null, {
    quiet,
  }).data?.data;
  const backPath = useBackPath();
  if (!contract && backPath === null) return null;

  return (
    <Box component="nav" aria-label="契約メニュー">
      {contract && <ContractItems contract={contract} />}
      {backPath !== null && (
        <MenuGroup>
          <MenuLink label="戻る" to={backPath} accessKey="z" />
        </MenuGroup>
      )}
      <Divider sx={{ mt: 1 }} />
    </Box>
  );
}

function ContractItems({ contract }: { contract: Contract }): ReactElement {
  const { role } = useUser();
  const { name } = useScreen();
  const { pathname, search } = useLocation();
  const onContractPage = name === 'contracts.edit';
  const pathToEdit = (edit: EditTarget): string =>
    edit === 'contractCreate'
      ? pathTo('contracts.create', { from: contract.id })
      : pathTo('contracts.edit', {
          ...(onContractPage && Object.fromEntries(new URLSearchParams(search))),
          id: contract.id,
          edit,
        });

  return (
    <>
      <Box sx={{ px: 2.5, pt: 1.5 }}>
        <Typography variant="caption" color="textSecondary">
          契約 {contract.contract_no}
        </Typography>
        <Typography variant="body2" sx={{ fontWeight: 700 }}>
          {contract.user.name}
        </Typography>
      </Box>
      <MenuGroup>
        {RELATED.filter(({ screen }) => allows(screens[screen].who, role)).map(
          ({ screen, label, params, about }) => {
            const to = fillPath(screens[screen].path, params(contract));
            return (
              <MenuLink
                key={label}
                label={label}
                to={to}
                current={about ? to === pathname + search : screen === name}
                unavailable={about === 'contractor' && !contract.contractor && '契約者が決まっていません'}
              />
            );
          },
        )}
        {EDITS.map(({ target, label, accessKey }) => (
          <MenuLink
            key={target}
            label={label}
            accessKey={accessKey}
            to={pathToEdit(target)}
            replace={onContractPage && target !== 'contractCreate'}
            unavailable={whyUnavailable(target, contract, role)}
          />
        ))}
      </MenuGroup>
    </>
  );
}
