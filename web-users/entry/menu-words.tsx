import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import type { EntryCustomer } from '@shared/api/families/entry';
import type { ListedMenu } from '@shared/api/masters/price-lists';
import { PriceType } from '@shared/enums/billing';
import { shareGroup } from '@shared/rules/exclusive-groups';
import { formatYen } from '@shared/japanese/format';
import { comingPrices, leadingPrice, perUnit } from '@shared/wording/prices';

export const menusOf = ({ services }: EntryCustomer): ListedMenu[] => services.flatMap(({ menus }) => menus);

const LINE = { display: 'block' };

/** A menu's price with tax, what it comes to, and what it holds. Spans only, as it may be inside a label. */
export function MenuWords({ customer, menu }: { customer: EntryCustomer; menu: ListedMenu }): ReactElement {
  const cost = customer.choices.find(({ menu_id }) => menu_id === menu.menu_id);
  const hasRival = customer.choices.some((other) => other !== cost && shareGroup(other, cost));
  return (
    <>
      <Box component="span" sx={LINE}>
        {perUnit(menu)}{' '}
        <Box component="strong" sx={{ fontSize: '1.25rem', color: 'primary.dark' }}>
          {leadingPrice(menu)}
        </Box>
      </Box>
      {cost && menu.price_type === PriceType.daily && (
        <Box component="span" sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5 }}>
          <span>1週間 {formatYen(cost.week)}</span>
          <span>1か月（30日）{formatYen(cost.month)}</span>
        </Box>
      )}
      {[
        comingPrices(menu),
        menu.description,
        hasRival && `「${cost?.group ?? ''}」の中から1つお選びください`,
      ].map(
        (text) =>
          text && (
            <Box
              key={text}
              component="span"
              sx={{ ...LINE, color: 'text.secondary', whiteSpace: 'pre-line' }}
            >
              {text}
            </Box>
          ),
      )}
    </>
  );
}
