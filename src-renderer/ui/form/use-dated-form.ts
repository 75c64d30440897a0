import type { Endpoint } from '@shared/api/kit/endpoint';
import { confirm } from '../confirm';
import { useApiForm, type ApiForm } from './use-api-form';

/** A form whose endpoint takes `date_confirmed`. It puts the server's doubt to the person, and sends again on a yes. */
export function useDatedForm<E extends Endpoint>(
  endpoint: E,
  options: Parameters<typeof useApiForm<E>>[1],
): ApiForm<E> {
  const form = useApiForm(endpoint, {
    ...options,
    onRefused(error) {
      options.onRefused?.(error);
      const [doubt] = error.errors.date_confirmed ?? [];
      if (doubt !== undefined) void ask(doubt);
    },
  });
  async function ask(body: string): Promise<void> {
    if (!(await confirm({ title: '日付は合っていますか？', body, action: 'この日付で登録' }))) return;
    form.hook.setValue('date_confirmed', true);
    await form.submit();
    form.hook.setValue('date_confirmed', false);
  }
  return form;
}
