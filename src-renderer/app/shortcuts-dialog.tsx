import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import { Fragment, type ReactElement } from 'react';
import { create } from 'zustand';
import { platform, type ShortcutGroup } from '../platform/platform';

const ACCESS_KEYS: ShortcutGroup[] = [
  {
    title: 'どの画面でも',
    shortcuts: [
      ['Alt+1', 'ダッシュボード'],
      ['Alt+M', 'サイドメニュー'],
      ['Alt+S', '検索（本社のみ）'],
      ['Shift+Enter', '検索結果の問い合わせを記録'],
      ['Alt+Z', '戻る'],
    ],
  },
  {
    title: '契約の画面で',
    shortcuts: [
      ['Alt+A', '利用者情報編集'],
      ['Alt+W', '契約者情報編集'],
      ['Alt+R', '契約編集'],
      ['Alt+T', '契約追加'],
      ['Alt+G', '契約者変更'],
    ],
  },
];

const useShown = create(() => ({ shown: false }));
const close = (): void => useShown.setState({ shown: false });

export function showShortcuts(): void {
  useShown.setState({ shown: true });
}

export function ShortcutsDialog(): ReactElement | null {
  if (!useShown().shown) return null;
  return (
    <Dialog open fullWidth maxWidth="sm" onClose={close}>
      <DialogTitle>ショートカット一覧</DialogTitle>
      <DialogContent sx={{ typography: 'body2' }}>
        <Box sx={{ display: 'grid', gridTemplateColumns: { sm: '1fr 1fr' }, gap: 2.5, mb: 2.5 }}>
          {[...ACCESS_KEYS, ...platform().shortcuts].map((group) => (
            <Group key={group.title} {...group} />
          ))}
        </Box>
        日本語入力がオンのままでも使えます。Mac では Alt の代わりに Option を押します。
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button autoFocus onClick={close}>
          閉じる
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function Group({ title, shortcuts }: ShortcutGroup): ReactElement {
  return (
    <section>
      <Typography variant="body2" component="h3" color="textSecondary" sx={{ fontWeight: 600, mb: 1 }}>
        {title}
      </Typography>
      <Box component="dl" sx={{ m: 0, display: 'grid', gridTemplateColumns: '72px 1fr', gap: 1 }}>
        {shortcuts.map(([keys, action]) => (
          <Fragment key={keys}>
            <dt>
              <Box
                component="kbd"
                sx={{ font: 'inherit', px: 0.75, border: 1, borderColor: 'divider', borderRadius: 0.5 }}
              >
                {keys}
              </Box>
            </dt>
            <Box component="dd" sx={{ m: 0 }}>
              {action}
            </Box>
          </Fragment>
        ))}
      </Box>
    </section>
  );
}
