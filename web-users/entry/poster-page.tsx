import { Box, Button, Typography, type ButtonProps } from '@mui/material';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import type { Entry, EntryCustomer } from '@shared/api/families/entry';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { familyPath, familyScreens } from '@shared/screens/family-screens';
import { CallUs } from '../ui/call-us';
import { PageFrame, Panel } from '../ui/page-frame';
import { typedIn } from './kept';
import { MenuWords } from './menu-words';
import { TermsText } from './terms-text';

export const hasBegun = (entry: Entry): boolean => entry.next !== 'user' || Boolean(typedIn('user')?.name);

interface PosterPageProps {
  customer: EntryCustomer;
  /** A button that leads to another page. */
  Link: ComponentType<ButtonProps & { to: string }>;
  /** For an application that has begun: where it goes on, and how it is discarded. */
  begun?: { path: string; discard: () => void };
  /** For someone signed in: a way in for each user whom they know. */
  known?: ReactNode;
}

/** A facility's prices and terms, and the ways to apply. */
export function PosterPage({ customer, Link, begun, known }: PosterPageProps): ReactElement {
  const next = begun?.path ?? familyPath('entry.input');
  return (
    <PageFrame
      title={familyScreens['entry.check'].title}
      operator={customer.operator}
      companyId={customer.company_id}
    >
      <Panel title={customer.name}>
        <Typography>
          {begun
            ? '入力の途中のお申込みがあります。'
            : 'お申込みは3分ほどで終わります。ショートメッセージ（SMS）を受け取れる携帯電話をご用意ください。'}
        </Typography>
        {begun ? (
          <>
            <Link to={next} variant="contained" size="large">
              続きから入力する
            </Link>
            <Button onClick={begun.discard}>入力した内容を消して、やり直す</Button>
          </>
        ) : (
          (known ?? (
            <>
              <Link to={next} variant="contained" size="large">
                申込みを始める
              </Link>
              <Link to={familyPath('entry.account.create', { for: 'login' })}>以前にご利用の方はこちら</Link>
            </>
          ))
        )}
      </Panel>
      {customer.services.map(({ id, name, description, menus }) => (
        <Panel key={id} title={`${name}（税込）`}>
          {description && <Typography sx={{ whiteSpace: 'pre-line' }}>{description}</Typography>}
          {menus.map((menu) => (
            <Box key={menu.id} sx={{ borderTop: 1, borderColor: 'divider', pt: 1.5 }}>
              <Typography component="h3" sx={{ fontWeight: 700 }}>
                {menu.name}
                {menu.kind !== MenuKind.base && (
                  <Box
                    component="span"
                    sx={{ display: 'inline-block', fontWeight: 400, color: 'text.secondary' }}
                  >
                    {menu.price_type === PriceType.perPiece ? '（病棟でその都度）' : '（オプション）'}
                  </Box>
                )}
              </Typography>
              <MenuWords customer={customer} menu={menu} />
            </Box>
          ))}
        </Panel>
      ))}
      <Panel title="料金について">
        {customer.notes.map((note) => (
          <Typography key={note}>{note}</Typography>
        ))}
        <TermsText body={customer.terms.body} />
      </Panel>
      <Link to={next} variant="contained" size="large">
        お申込みへ進む
      </Link>
      <CallUs phone={customer.phone}>携帯電話がない方は、お電話ください。</CallUs>
    </PageFrame>
  );
}
