import { useLocation, useNavigate } from 'react-router-dom';

export type UrlChanges = Record<string, string | number | null>;

/** The query of the address, and a way to change parts of it. Null or '' removes a part. */
export function useUrlParams(): [URLSearchParams, (changes: UrlChanges) => void] {
  const { search } = useLocation();
  const navigate = useNavigate();

  function change(changes: UrlChanges): void {
    // From the window, since an earlier change may not have been rendered yet.
    const params = new URLSearchParams(window.location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null || value === '') params.delete(name);
      else params.set(name, String(value));
    }
    void navigate({ search: params.toString() }, { replace: true, preventScrollReset: true });
  }
  return [new URLSearchParams(search), change];
}

/** One filter of a list. Changing it goes back to the first page. */
export function useFilter(name: string): [string, (value: string | number | null) => void] {
  const [params, change] = useUrlParams();
  return [params.get(name) ?? '', (value) => change({ [name]: value, page: null })];
}
