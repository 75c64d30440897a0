import AddIcon from '@mui/icons-material/Add';
import CloseIcon from '@mui/icons-material/Close';
import { Box, Button, IconButton, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useFieldArray } from 'react-hook-form';
import { menuLabel } from '@renderer/entities/change/menu-options';
import { SpecInput } from '@renderer/entities/change/spec-input';
import { useApi } from '@renderer/platform/queries';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues, type ApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { getOffer, type Offer } from '@shared/api/stays/contracts';
import type { Recipient } from '@shared/api/stays/distributions';
import { MOST_ITEMS, orderGoods } from '@shared/api/stays/shipments';
import { PriceType } from '@shared/enums/billing';

type Contract = Recipient['contracts'][number];

interface OrderDialogProps {
  recipient: Recipient;
  contract: Contract;
  onClose: () => void;
}

const ONE = { quantity: 1 };

export function OrderDialog({
  recipient: { user, today },
  contract,
  onClose,
}: OrderDialogProps): ReactElement {
  const offer = useApi(getOffer, { id: contract.customer_id });
  const form = useApiForm(orderGoods, {
    defaults: { contract_id: contract.id, items: [ONE] },
    success: '注文しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title={`${user.name}の品物を注文`} action="注文する" wide onClose={onClose}>
      <Typography variant="body2">
        {contract.customer_name}（契約 {contract.contract_no}
        ）へ届けます。都度払いの品物は、受領した日の単価で請求します。
      </Typography>
      <Loaded query={offer}>
        {({ data }) => <Items form={form} offer={data} contract={contract} today={today} />}
      </Loaded>
      <Fields>
        <DateInput field={form.field('wanted_on')} label="希望日" span={2} />
        <TextInput field={form.field('note')} label="連絡事項" help="納品書に載ります。" span={4} />
      </Fields>
    </FormDialog>
  );
}

interface ItemsProps {
  form: ApiForm<typeof orderGoods>;
  offer: Offer;
  contract: Contract;
  today: string;
}

function Items({ form, offer, contract, today }: ItemsProps): ReactElement {
  const { fields, append, remove } = useFieldArray({ control: form.hook.control, name: 'items' });
  const { items } = useValues(form);
  const options = [
    ...offer.menus
      .filter(({ price_type, retired }) => price_type === PriceType.perPiece && !retired)
      .map((menu) => ({ value: menu.id, label: menuLabel(menu, today) })),
    ...offer.menus
      .filter(({ id }) => contract.details.some(({ menu_id }) => menu_id === id))
      .map(({ id, name }) => ({ value: id, label: `${name}　契約に含む` })),
  ];
  const sizesOf = (menuId: unknown): { value: number; label: string }[] =>
    (offer.menus.find(({ id }) => id === menuId)?.specs ?? []).flatMap(({ id, name, retired }) => {
      const contracted = contract.details.some(
        ({ menu_id, spec_id }) => menu_id === menuId && spec_id === id,
      );
      return retired && !contracted ? [] : { value: id, label: contracted ? `${name}（契約）` : name };
    });

  return (
    <div>
      {fields.map(({ id }, index) => (
        <Box
          key={id}
          role="group"
          aria-label={`品物${index + 1}`}
          sx={{ display: 'flex', alignItems: 'start', gap: 1, py: 1, '& > div:first-of-type': { flex: 1 } }}
        >
          <SelectInput
            field={form.field(`items.${index}.menu_id`)}
            label="品物"
            required
            options={options}
            autoFocus
          />
          <SpecInput
            field={form.field(`items.${index}.spec_id`)}
            options={sizesOf(items?.[index]?.menu_id)}
            required
          />
          <Box sx={{ width: 80, flex: 'none' }}>
            <TextInput
              field={form.field(`items.${index}.quantity`)}
              label="数量"
              required
              inputMode="numeric"
            />
          </Box>
          <IconButton
            aria-label="この品物を外す"
            disabled={fields.length === 1}
            onClick={() => remove(index)}
          >
            <CloseIcon fontSize="small" />
          </IconButton>
        </Box>
      ))}
      <Button startIcon={<AddIcon />} disabled={fields.length >= MOST_ITEMS} onClick={() => append(ONE)}>
        品物を追加
      </Button>
    </div>
  );
}
