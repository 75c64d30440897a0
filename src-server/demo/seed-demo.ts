import { sql } from 'kysely';
import { byText } from '@shared/kit/collections';
import { dateInJapan } from '@shared/japanese/calendar';
import type { App } from '../core/app';
import { createCompany } from '../modules/office/company/create-company';
import { crowdOf } from './cast/crowd';
import { Dice } from './cast/dice';
import { FIRST_OPERATOR, SECOND_OPERATOR } from './cast/operators';
import { storiesOf } from './cast/stories';
import type { Operator, Stay } from './cast/types';
import { firstAccounts, secondAccounts } from './scenes/accounts';
import { announcements } from './scenes/announcements';
import { arrears } from './scenes/arrears';
import { banking } from './scenes/banking';
import { books } from './scenes/books';
import { cards } from './scenes/cards';
import { census } from './scenes/census';
import { chat } from './scenes/chat';
import { closes } from './scenes/closes';
import { consents } from './scenes/consents';
import { corrections } from './scenes/corrections';
import { entries } from './scenes/entries';
import { goods } from './scenes/goods';
import { inquiries } from './scenes/inquiries';
import { handOuts } from './scenes/hand-outs';
import { mailing, returnedLetter } from './scenes/mailing';
import { masters } from './scenes/masters';
import { notices } from './scenes/notices';
import { offers } from './scenes/offers';
import { papers } from './scenes/papers';
import { payers, slipFee } from './scenes/payers';
import { payments } from './scenes/payments';
import { relatives } from './scenes/relatives';
import { people } from './scenes/people';
import { requests } from './scenes/requests';
import { sections } from './scenes/sections';
import { signOffs } from './scenes/sign-offs';
import { shipments } from './scenes/shipments';
import { suppliers } from './scenes/suppliers';
import { staff } from './scenes/staff';
import { unfinishedWork } from './scenes/unfinished-work';
import { wardLife } from './scenes/ward-life';
import { calendarFor, Stage, type Script } from './stage';

const EVERY_COMPANY: readonly Script[] = [
  masters,
  goods,
  offers,
  entries,
  payments,
  closes,
  mailing,
  banking,
  cards,
  wardLife,
];
const FIRST_COMPANY: readonly Script[] = [
  ...EVERY_COMPANY,
  firstAccounts,
  sections,
  relatives,
  papers,
  corrections,
  returnedLetter,
  requests,
  unfinishedWork,
  consents,
  staff,
  people,
  arrears,
  chat,
  signOffs,
  inquiries,
  handOuts,
  announcements,
  shipments,
  notices,
  payers,
  census,
  suppliers,
  books,
];
const SECOND_COMPANY: readonly Script[] = [...EVERY_COMPANY, secondAccounts, slipFee];

/** Fills an empty database with two made-up companies, by playing their last five months up to the app's today. */
export async function seedDemo(app: App): Promise<void> {
  const today = dateInJapan(app.clock());
  const on = calendarFor(today);
  const dice = new Dice(20_260_401);
  const crowdAt = ({ facilities }: Operator): Stay[] =>
    facilities
      .flatMap((facility) => crowdOf(dice, on, facility))
      .sort(byText(({ details }) => details[0].start_on));

  await play(app, FIRST_OPERATOR, [...storiesOf(dice, on, today), ...crowdAt(FIRST_OPERATOR)], FIRST_COMPANY);
  await play(app, SECOND_OPERATOR, crowdAt(SECOND_OPERATOR), SECOND_COMPANY);
  await sql`analyze`.execute(app.database.db);
}

async function play(app: App, operator: Operator, stays: Stay[], scripts: readonly Script[]): Promise<void> {
  const stage = new Stage(app, await createCompany(app.database.db, operator.company), operator, stays);
  const scenes = scripts.flatMap((script) => script(stage)).filter(({ on }) => on <= stage.today);
  for (const scene of scenes.sort(byText(({ on }) => on))) {
    stage.date = scene.on;
    await scene.play();
  }
}
