import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import { DESKTOP_SHORTCUTS } from '@shared/protocol/desktop-shortcuts';

export type MenuActions = Record<
  keyof typeof DESKTOP_SHORTCUTS | 'showServer' | 'showUpdate' | 'showAbout',
  () => void
>;

const LINE: Item = { type: 'separator' };
const EDIT = {
  undo: { role: 'undo', label: '元に戻す' },
  redo: { role: 'redo', label: 'やり直す' },
  cut: { role: 'cut', label: '切り取り' },
  copy: { role: 'copy', label: 'コピー' },
  paste: { role: 'paste', label: '貼り付け' },
  selectAll: { role: 'selectAll', label: 'すべて選択' },
} satisfies Record<string, Item>;

/** No label has an `&`: on Windows that would claim an Alt+letter from the screens' access keys. */
export function applicationMenu(platform: NodeJS.Platform, actions: MenuActions): Item[] {
  const keyed = (name: keyof typeof DESKTOP_SHORTCUTS): Item => ({
    ...DESKTOP_SHORTCUTS[name],
    click: actions[name],
  });
  const alias = (name: keyof typeof DESKTOP_SHORTCUTS, accelerator: string): Item => ({
    ...keyed(name),
    accelerator,
    visible: false,
  });
  const isMac = platform === 'darwin';
  const macItems: Item[] = [
    { role: 'hide', label: 'Hiyori を非表示' },
    { role: 'minimize', label: 'しまう' },
  ];

  return [
    {
      label: isMac ? 'Hiyori' : 'ファイル',
      submenu: [
        { label: '接続先の設定…', click: actions.showServer },
        LINE,
        ...(isMac ? macItems : []),
        { role: 'quit', label: '終了' },
      ],
    },
    { label: '編集', submenu: [EDIT.undo, EDIT.redo, LINE, EDIT.cut, EDIT.copy, EDIT.paste, EDIT.selectAll] },
    {
      label: '表示',
      submenu: [
        keyed('reload'),
        alias('reload', 'F5'),
        LINE,
        keyed('zoomIn'),
        // The key that bears + on a Japanese keyboard.
        alias('zoomIn', 'CmdOrCtrl+;'),
        alias('zoomIn', 'CmdOrCtrl+numadd'),
        keyed('zoomOut'),
        alias('zoomOut', 'CmdOrCtrl+numsub'),
        keyed('resetZoom'),
        LINE,
        { role: 'togglefullscreen', label: '全画面表示' },
      ],
    },
    {
      label: 'ヘルプ',
      submenu: [
        keyed('showShortcuts'),
        { label: '更新を確認…', click: actions.showUpdate },
        { label: 'バージョン情報', click: actions.showAbout },
      ],
    },
  ];
}

/** For a right click. It is empty where there is nothing to edit or copy. */
export function contextMenu({
  isEditable,
  editFlags,
}: Pick<ContextMenuParams, 'isEditable' | 'editFlags'>): Item[] {
  if (!isEditable) return editFlags.canCopy ? [EDIT.copy] : [];
  return [
    { ...EDIT.undo, enabled: editFlags.canUndo },
    LINE,
    { ...EDIT.cut, enabled: editFlags.canCut },
    { ...EDIT.copy, enabled: editFlags.canCopy },
    { ...EDIT.paste, enabled: editFlags.canPaste },
    { ...EDIT.selectAll, enabled: editFlags.canSelectAll },
  ];
}
