import { invalid } from '@server/core/refusal';
import { hashPassword } from './secrets';

/** The first things that someone who knows the product would try. */
const OUR_WORDS = ['hiyori', 'ひより', 'nyuin', 'nyuuin', 'nyuinset', 'byoin', 'byouin', 'hospital', 'kaigo'];

/** Loaded on first use, since most commands never need its 49,000 entries. */
async function isCommon(words: string[]): Promise<boolean> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  return words.some((word) => dictionary['passwords-common'].includes(word));
}

async function isGuessable(password: string, login: string): Promise<boolean> {
  const folded = password.normalize('NFKC').toLowerCase();
  // A year or an exclamation mark on the end is the second thing tried.
  const words = [folded, folded.replace(/[\d!-/@_]{1,5}$/, '')];
  const known = [...OUR_WORDS, login, login.replace(/@.*/, '')];
  return /^(.{1,4})\1+$/su.test(folded) || words.some((word) => known.includes(word)) || isCommon(words);
}

/** The hash of a password that someone has chosen, unless it is one that is guessed early. */
export async function hashNewPassword(
  password: string,
  login: string,
  field = 'new_password',
): Promise<string> {
  if (await isGuessable(password, login)) {
    throw invalid(
      field,
      'よく使われる言葉やログインIDに近く、推測されやすいパスワードです。関係のない言葉をいくつか組み合わせてください',
    );
  }
  return hashPassword(password);
}
