/** Where a user who is added from the personal page is kept, before any facility is named. */
export const ADDED_USER = 'added user';
