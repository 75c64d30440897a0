import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { priceAsOf } from '@renderer/entities/change/menu-options';
import type { Offer } from '@shared/api/stays/contracts';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { shareGroup } from '@shared/rules/exclusive-groups';
import { shortDateFrom } from '@shared/rules/far-dates';
import { formatYen } from '@shared/japanese/format';
import { detailsOn, planOn } from '@shared/rules/ward-stay';
import { Hint, Row, SaveButton, type PanelProps } from './parts';

type Menu = Offer['menus'][number];

/** Every plan and option that can be rented on the day, each with a button for each of its sizes. */
export function PlanPanel(props: PanelProps): ReactElement {
  const { stay, offer, today, date } = props;
  const running = detailsOn(stay, date);
  const menus = offer.menus.filter(
    (menu) =>
      running.some(({ menu_id }) => menu_id === menu.id) ||
      (!menu.retired && menu.price_type !== PriceType.perPiece && priceAsOf(menu, date) !== undefined),
  );
  return (
    <>
      <Hint>プランやサイズを押すと、{shortDateFrom(today, date)} から変更します。</Hint>
      <div>
        {menus.map((menu) => (
          <MenuLine key={menu.id} menu={menu} {...props} />
        ))}
      </div>
    </>
  );
}

function MenuLine({ menu, stay, offer, today, date, save }: PanelProps & { menu: Menu }): ReactElement {
  const running = detailsOn(stay, date);
  const used = running.find(({ menu_id }) => menu_id === menu.id);
  const isPlan = menu.kind === MenuKind.base;
  const switches = offer.menus.some(
    (other) => shareGroup(menu, other) && running.some(({ menu_id }) => menu_id === other.id),
  );
  const replaces = used !== undefined || switches || (isPlan && planOn(stay, date) !== undefined);
  const specs = menu.specs.filter(({ id, retired }) => !retired || id === used?.spec_id);
  const day = shortDateFrom(today, date);

  function choose(spec?: Menu['specs'][number]): void {
    const chosen = { menu_id: menu.id, spec_id: spec?.id, quantity: used?.quantity ?? 1, start_on: date };
    const name = [menu.name, spec?.name].filter(Boolean).join(' ');
    if (replaces) save({ kind: 'change_plan', ...chosen }, `${day} から ${name} に変更`);
    else save({ kind: 'add_detail', ...chosen }, `${day} から ${name} を追加`);
  }

  return (
    <Box
      role="group"
      aria-label={menu.name}
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        justifyContent: 'space-between',
        gap: 1,
        p: 1,
        minHeight: 64,
        borderTop: 1,
        borderColor: 'divider',
        bgcolor: used && 'primary.light',
      }}
    >
      <div>
        <Typography sx={{ fontWeight: 600 }}>{menu.name}</Typography>
        <Hint>
          {isPlan
            ? 'プラン'
            : used
              ? 'オプション'
              : switches
                ? '切り替えられるオプション'
                : '追加できるオプション'}
          ・{PriceType.labelOf(menu.price_type)} {formatYen(priceAsOf(menu, date) ?? 0)}
          {used && `・利用中${used.spec_name === null ? '' : `（${used.spec_name}）`}`}
        </Hint>
      </div>
      <Row>
        {specs.map((spec) => (
          <SaveButton
            key={spec.id}
            sx={{ minWidth: 56 }}
            disabled={spec.id === used?.spec_id}
            onClick={() => choose(spec)}
          >
            {spec.name}
          </SaveButton>
        ))}
        {specs.length === 0 && !used && (
          <SaveButton onClick={() => choose()}>{replaces ? '変更' : '追加'}</SaveButton>
        )}
        {used && !isPlan && running.length > 1 && (
          <SaveButton
            color="secondary"
            onClick={() =>
              save({ kind: 'end_detail', detail_id: used.id, end_on: date }, `${day} で ${menu.name} を終了`)
            }
          >
            この日で終了
          </SaveButton>
        )}
      </Row>
    </Box>
  );
}
