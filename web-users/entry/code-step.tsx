import type { ReactElement } from 'react';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { proveEntry } from '@shared/api/families/entry';
import { CodeForm } from '../ui/code-form';

interface CodeStepProps {
  token: string;
  restartAt: string;
  onProved: () => Promise<void>;
}

export function CodeStep({ token, restartAt, onProved }: CodeStepProps): ReactElement {
  const form = useApiForm(proveEntry, { defaults: { token }, unguarded: true, onSaved: onProved });
  return <CodeForm token={token} form={form} restartAt={restartAt} />;
}
