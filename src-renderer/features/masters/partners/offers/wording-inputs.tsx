import type { ReactElement } from 'react';
import { TextInput } from '@renderer/ui/form/inputs';
import type { Field } from '@renderer/ui/form/use-api-form';

export function WordingInputs({ field }: { field: (name: 'name' | 'description') => Field }): ReactElement {
  return (
    <>
      <TextInput
        field={field('name')}
        label="この法人での名称"
        help="料金表と、これから発行する請求書に載ります"
        required
      />
      <TextInput
        field={field('description')}
        label="ご家族向けの説明"
        help="含まれる品物など。料金表とポスターに載ります"
        rows={2}
      />
    </>
  );
}
