import { expect, it } from 'vitest';
import { personFields } from '../people/persons';
import { streetAddress } from './fields';

it('refuses an address that is only a house number, from staff and from families', () => {
  const taken = (address) =>
    [personFields.shape.address, streetAddress].map((field) => field.safeParse(address).success);
  for (const address of ['1-2-3', '１丁目２番３号', '1-2-3 さくら荘101', '〒190-0022 1-2-3'])
    expect(taken(address), address).toEqual([false, false]);
  for (const address of ['立川市錦町1-2-3', '〒190-0022 東京都立川市錦町1-2-3', '12 Main St, Boston'])
    expect(taken(address), address).toEqual([true, true]);
});
