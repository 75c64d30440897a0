export const mailScreens = {
  'users.mail': () => import('./mail-screen'),
  'mail.prove': () => import('./prove-screen'),
  'mail.stop': () => import('./stop-screen'),
};
