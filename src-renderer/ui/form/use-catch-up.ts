import { useEffect, useEffectEvent, useRef } from 'react';
import { get, type FieldValues, type UseFormReturn } from 'react-hook-form';

/**
 * After a 409 the colleague's save arrives as new defaults. It fills the fields left untouched here, and a field
 * that both changed shows the colleague's value, so that saving again loses nothing unseen.
 * Returns the function that tells it of a 409.
 */
export function useCatchUp(
  hook: UseFormReturn,
  defaults: FieldValues,
  shown: ReadonlySet<string>,
): () => void {
  const conflicted = useRef(false);
  const catchUp = useEffectEvent(() => {
    if (!conflicted.current) return;
    conflicted.current = false;
    const clashes = [...shown].filter(
      (name) =>
        hook.getFieldState(name).isDirty && get(defaults, name) !== get(hook.formState.defaultValues, name),
    );
    hook.reset(defaults, { keepDirtyValues: true });
    for (const name of clashes) {
      const theirs: unknown = get(defaults, name);
      // A choice is stored as a number, which would say nothing.
      const change = typeof theirs === 'string' ? `「${theirs}」に変更しました` : 'この項目を変更しました';
      hook.setError(name, { message: `ほかの人が${change}。もう一度保存すると、入力中の内容で上書きします` });
    }
  });
  const version: unknown = defaults.version;
  useEffect(() => catchUp(), [version]);

  return () => {
    conflicted.current = true;
  };
}
