import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { useField } from '@renderer/ui/form/use-field';
import { checkPlan, START_DAYS } from '@shared/api/families/own-applications';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { addDays, earlier } from '@shared/japanese/calendar';
import { formatLongDate } from '@shared/japanese/format';
import { Answers } from '../../ui/answers';
import { DayInput } from '../../ui/day-input';
import { Panel } from '../../ui/family-page';
import { RadioCards } from '../../ui/radio-cards';
import { keep, useKeepTyped } from '../kept';
import { menusOf, MenuWords } from '../menu-words';
import { PlaceInputs } from '../shared-inputs';
import { chosenIn, type Application } from './application';
import { OptionCards, SizeSelect } from './option-cards';

export function PlanStep({
  application,
  nextAt,
}: {
  application: Application;
  nextAt: string;
}): ReactElement {
  const { keptAs, customer, place, startIsFixed, defaults } = application;
  const navigate = useNavigate();
  const form = useApiForm(checkPlan, {
    defaults: chosenIn(application),
    unguarded: true,
    async onSaved() {
      keep(keptAs, form.hook.getValues());
      await navigate(nextAt);
    },
  });
  useKeepTyped(keptAs, form);
  const menus = menusOf(customer).filter(({ price_type }) => price_type !== PriceType.perPiece);
  const plans = menus.filter(({ kind }) => kind === MenuKind.base);
  const options = menus.filter(({ kind }) => kind !== MenuKind.base);
  const planId = Number(useValues(form).plan_id);
  const size = useField({ field: form.field('plan_spec_id'), label: 'プランのサイズ' });
  const today = customer.as_of;
  const start = defaults.start_on ?? today;

  return (
    <Form form={form}>
      {plans.length > 0 && (
        <Panel>
          {/* A size belongs to the plan that it was chosen for. */}
          <div onChange={() => size.setValue(null)} style={{ display: 'grid' }}>
            <RadioCards
              field={form.field('plan_id')}
              label="プランを1つお選びください（税込）"
              options={plans.map((menu) => ({
                value: menu.menu_id,
                label: menu.name,
                detail: <MenuWords customer={customer} menu={menu} />,
              }))}
            />
          </div>
          <SizeSelect
            {...size.wrapper}
            customer={customer}
            menuId={planId}
            value={size.text}
            onPick={size.setValue}
          />
        </Panel>
      )}
      {options.length > 0 && (
        <Panel title="オプション（ご希望の方のみ）">
          <OptionCards field={form.field('options')} customer={customer} menus={options} />
        </Panel>
      )}
      <Panel>
        {startIsFixed ? (
          <>
            <Answers items={{ ご利用開始日: formatLongDate(start) }} />
            <Typography color="textSecondary">病棟でご利用を始めた日です。</Typography>
          </>
        ) : (
          <DayInput
            field={form.field('start_on')}
            label="ご利用開始日"
            help="すでに使い始めているときは、その日をお選びください"
            today={today}
            from={earlier(start, addDays(today, -START_DAYS.before))}
            to={addDays(today, START_DAYS.after)}
          />
        )}
        {!place && <PlaceInputs customer={customer} field={form.field} />}
      </Panel>
      <SubmitButton size="large">次へ</SubmitButton>
    </Form>
  );
}
