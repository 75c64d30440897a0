import { TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { getRooms } from '@shared/api/stays/ward-board';
import { shortDateFrom } from '@shared/rules/far-dates';
import { placeOn } from '@shared/rules/place-on';
import { Choice, Hint, Row, SaveButton, TARGET, type PanelProps } from './parts';

export function MovePanel({ stay, customerId, offer, today, date, save }: PanelProps): ReactElement {
  const here = placeOn(stay, date);
  const [ward_id, setWardId] = useState(here?.ward_id ?? null);
  const [typed, setTyped] = useState('');
  const known = useApi(getRooms, { id: customerId }, { quiet: true }).data?.data ?? [];
  const rooms = known.filter((each) => each.ward_id === ward_id).map(({ room }) => room);
  const wards = offer.wards.filter(({ id, retired }) => !retired || id === here?.ward_id);
  const sameWard = ward_id === (here?.ward_id ?? null);

  function moveTo(room: string | null): void {
    const place = [wards.find(({ id }) => id === ward_id)?.name, room].filter(Boolean).join(' ');
    save({ kind: 'move', start_on: date, ward_id, room }, `${shortDateFrom(today, date)} に ${place} へ移動`);
  }

  return (
    <>
      <Row label="移動先の病棟">
        {wards.map(({ id, name }) => (
          <Choice key={id} selected={id === ward_id} onSelect={() => setWardId(id)}>
            {name}
          </Choice>
        ))}
      </Row>
      {rooms.length > 0 && (
        <>
          <Hint>移動先の部屋を押すと記録します。</Hint>
          <Row label="移動先の部屋">
            {rooms.map((room) => (
              <SaveButton key={room} disabled={sameWard && room === here?.room} onClick={() => moveTo(room)}>
                {room}
              </SaveButton>
            ))}
          </Row>
        </>
      )}
      <Row>
        <TextField
          label={rooms.length > 0 ? 'ほかの部屋' : '部屋'}
          value={typed}
          autoComplete="off"
          onChange={({ target }) => setTyped(target.value)}
          slotProps={{ inputLabel: { shrink: true }, input: { sx: TARGET } }}
          sx={{ width: 150 }}
        />
        <SaveButton disabled={sameWard && typed.trim() === ''} onClick={() => moveTo(typed.trim() || null)}>
          {sameWard || typed.trim() !== '' ? 'この部屋へ移動' : '部屋は未定のまま移動'}
        </SaveButton>
      </Row>
    </>
  );
}
