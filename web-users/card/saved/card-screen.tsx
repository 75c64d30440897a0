import { Button, Typography } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirmThen } from '@renderer/ui/confirm-then';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { checkSavingCard, getOwnCard, removeOwnCard, type OwnCard } from '@shared/api/collection/saved-cards';
import { formatLongDate, formatMonth } from '@shared/japanese/format';
import { present } from '@shared/kit/collections';
import { cardName } from '@shared/rules/card-terms';
import { familyPath } from '@shared/screens/family-screens';
import { AmountRow, LinkRow, Rows } from '../../personal/parts/rows';
import { Answers } from '../../ui/answers';
import { BILLS } from '../../ui/back';
import { FamilyPage, Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { Simulation } from '../simulation';
import { ConsentForm } from './consent-form';

const HERE = familyPath('users.card');

const REMOVE = {
  title: 'カードを削除しますか？',
  body: 'お知らせ済みの決済も取りやめます。これからのご請求は、そのつどお支払いください。',
  action: '削除する',
  destructive: true,
};

/** On the way back from Stripe's page, with `?back=`. */
export default function CardScreen(): ReactElement {
  const [query] = useSearchParams();
  const navigate = useNavigate();
  const visit = query.get('back');
  async function simulate(): Promise<void> {
    await call(checkSavingCard, { visit: present(visit), simulation: true });
    await navigate(familyPath('users.card', { back: present(visit) }), { replace: true });
  }
  return (
    <FamilyPage back={BILLS}>
      {query.has('simulation') ? (
        <Simulation action="カードを登録したことにする" simulate={simulate} back={HERE} />
      ) : visit !== null ? (
        <Returned visit={visit} />
      ) : (
        <Card />
      )}
    </FamilyPage>
  );
}

/** Says how it went, and then leaves the address as it would be on any visit. */
function Returned({ visit }: { visit: string }): ReactElement {
  const query = useApi(checkSavingCard, { visit }, { fresh: true });
  const navigate = useNavigate();
  const saved = query.data?.data.saved;
  useEffect(() => {
    if (saved === undefined) return;
    refreshAll();
    void navigate(familyPath('users.card', { saved: String(saved) }), { replace: true });
  }, [saved, navigate]);
  return <Loaded query={query}>{() => null}</Loaded>;
}

function Card(): ReactElement {
  const [query] = useSearchParams();
  const saved = query.get('saved');
  return (
    <Loaded query={useApi(getOwnCard, {}, { fresh: true })}>
      {({ data }) => (
        <>
          {saved === 'true' && data.card && <Note severity="success">カードを登録しました。</Note>}
          {saved === 'false' && <Note severity="warning">新しいカードの登録は、済んでいません。</Note>}
          <Saved {...data} />
          <Unpaid {...data} />
        </>
      )}
    </Loaded>
  );
}

function Saved({ card, covers, consent }: OwnCard): ReactElement {
  const [isReplacing, setReplacing] = useState(false);
  if (!card && covers.length === 0)
    return <Note>お支払い方法がクレジットカードのご契約があると、ここでカードを登録できます。</Note>;
  if (!card || isReplacing) return <ConsentForm consent={consent} covers={covers} replacing={isReplacing} />;
  return (
    <Panel title="ご登録のカード">
      <Answers
        items={{
          カード: cardName(card),
          有効期限: formatMonth(card.expires),
          自動で決済するもの: covers.join('\n') || 'ありません',
        }}
      />
      {covers.length > 0 && (
        <Button variant="outlined" onClick={() => setReplacing(true)}>
          別のカードに変える
        </Button>
      )}
      <Button color="error" onClick={() => confirmThen(REMOVE, () => call(removeOwnCard, {}))}>
        カードを削除する
      </Button>
    </Panel>
  );
}

function Unpaid({ invoices }: OwnCard): ReactElement | null {
  if (invoices.length === 0) return null;
  const byHand = invoices.filter(({ card_on }) => card_on === null);
  return (
    <Panel title="お支払いがまだのご請求">
      <Rows>
        {invoices.map(({ id, month, due, card_on }) => (
          <LinkRow key={id} to={familyPath('users.billdetail', { id })}>
            <AmountRow
              label={`${formatMonth(month)}分`}
              amount={due}
              note={card_on === null ? '自動では決済されません' : `${formatLongDate(card_on)}に決済します`}
            />
          </LinkRow>
        ))}
      </Rows>
      {byHand.length > 0 && (
        <>
          <Typography>自動で決済されないご請求は、お手数ですが、この画面からお支払いください。</Typography>
          <LinkButton
            variant="outlined"
            to={familyPath('users.payment-redirect', {
              invoice: byHand.length === 1 ? byHand[0]?.id : undefined,
            })}
          >
            クレジットカードで支払う
          </LinkButton>
        </>
      )}
    </Panel>
  );
}
