import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { chatPath, type ChatAddress } from '@renderer/entities/chat/chat-path';
import { contractSource } from '@renderer/entities/contract/contract-picker';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Picker } from '@renderer/ui/picker';
import { Select } from '@renderer/ui/select';
import { stopsAtUnpicked } from '@renderer/ui/unpicked';
import { getChatPlaces } from '@shared/api/messages/chat';

const WHOLE = 0;

/** Opening a thread changes the address, on which the screen closes this. */
export function NewChatDialog({ onCancel }: { onCancel: () => void }): ReactElement {
  const navigate = useNavigate();
  const own = useUser().customer;
  const [way, setWay] = useState(own ? 'place' : 'family');
  const [contract_id, setContractId] = useState<number | null>(null);
  const [customer_id, setCustomerId] = useState(own?.id ?? null);
  const [pickedWard, setPickedWard] = useState<number | null>(null);
  const query = useApi(getChatPlaces, customer_id === null ? null : { customer_id }, { quiet: true });
  const places = query.data?.data;

  const other = own ? '本社' : '法人';
  const ways = [
    ...(!own || places?.with_families ? [{ value: 'family', label: 'ご家族（契約者）へ' }] : []),
    { value: 'place', label: `${other}へ（病棟・法人全体のこと）` },
    { value: 'user', label: `${other}へ（利用者のこと）` },
  ];
  const wards = [
    ...(places?.whole ? [{ value: WHOLE, label: '法人全体' }] : []),
    ...(places?.wards ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ];
  const ward = (wards.find(({ value }) => value === pickedWard) ?? wards[0])?.value;

  function addressOf(): ChatAddress | null {
    if (way !== 'place')
      return contract_id === null
        ? null
        : { type_from: way === 'family' ? 'contractor' : 'customer', contract_id };
    return ward === undefined
      ? null
      : { type_from: 'customer', customer_id, ward_id: ward === WHOLE ? null : ward };
  }
  const address = addressOf();
  function open(): void {
    if (address && !stopsAtUnpicked()) void navigate(chatPath(own !== null, address));
  }

  return (
    <Dialog open fullWidth maxWidth="xs" onClose={onCancel}>
      <DialogTitle>新しいチャット</DialogTitle>
      <DialogContent>
        <Stack spacing={2} useFlexGap sx={{ pt: 0.75 }}>
          <Select
            autoFocus
            label="宛先"
            options={ways}
            value={way}
            onChange={({ target }) => setWay(target.value)}
          />
          {way !== 'place' && (
            <Picker
              source={contractSource}
              label="契約"
              placeholder="氏名・契約番号で検索"
              value={contract_id}
              onChange={setContractId}
            />
          )}
          {way === 'place' && !own && (
            <Picker
              source={customerSource}
              label="法人"
              placeholder="名前で検索"
              value={customer_id}
              onChange={setCustomerId}
            />
          )}
          <Loaded query={query}>
            {() =>
              way === 'place' && (
                <Select
                  label="病棟"
                  options={wards}
                  value={ward ?? ''}
                  onChange={({ target }) => setPickedWard(Number(target.value))}
                  helperText="担当病棟が決まっている職員には、その病棟のチャットだけが見えます"
                />
              )
            }
          </Loaded>
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button onClick={onCancel}>キャンセル</Button>
        <Button variant="contained" disabled={!address} onClick={open}>
          チャットを開く
        </Button>
      </DialogActions>
    </Dialog>
  );
}
