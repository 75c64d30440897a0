export const accountScreens = {
  'account.create': () => import('./create-screen'),
  'account.auth-sms': () => import('./register-screen'),
  'account.auth-login': () => import('./code-login-screen'),
  forgotPassword: () => import('./forgot-password-screen'),
  'users.changepassword': () => import('./password-screen'),
  'users.mobile-change': () => import('./mobile-change-screen'),
  'users.mobile-change.auth-sms': () => import('./mobile-code-screen'),
  'users.contractor.invite': () => import('./invite-screen'),
};
