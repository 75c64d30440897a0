import { useUrlParams } from '../../ui/url-params';

/** The references that the address names, such as `customer_id`. A new row starts with those of its list. */
export function useFilteredReferences(): Record<string, string> {
  const [params] = useUrlParams();
  return Object.fromEntries([...params].filter(([name]) => name.endsWith('_id')));
}
