import { useEffect, type ReactElement } from 'react';
import { PickerInput } from '../../ui/form/inputs';
import type { InputProps } from '../../ui/form/use-field';
import { useUser } from '../login/login';
import { customerSource } from './customer-picker';

/** Head office picks a facility. A partner's is filled in. */
export function OwnFacilityInput(props: Omit<InputProps, 'label'>): ReactElement {
  const ownId = useUser().customer?.id;
  const { form, name } = props.field;
  const { hook } = form;
  useEffect(() => {
    if (ownId !== undefined) hook.setValue(name, ownId);
  }, [hook, name, ownId]);

  const settled = ownId === undefined ? {} : { disabled: true, autoFocus: false, help: undefined };
  return <PickerInput {...props} {...settled} label="法人" source={customerSource} />;
}
