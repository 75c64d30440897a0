/** The desktop menu's keys, which the list of shortcuts also shows. None uses Alt: that is the access keys'. */
export const DESKTOP_SHORTCUTS = {
  reload: { label: '再読み込み', accelerator: 'CmdOrCtrl+R' },
  zoomIn: { label: '拡大', accelerator: 'CmdOrCtrl+Plus' },
  zoomOut: { label: '縮小', accelerator: 'CmdOrCtrl+-' },
  resetZoom: { label: '実際のサイズ', accelerator: 'CmdOrCtrl+0' },
  showShortcuts: { label: 'ショートカット一覧', accelerator: 'F1' },
} as const;
