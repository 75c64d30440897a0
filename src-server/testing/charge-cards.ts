// A worker in a process of its own, for a test to kill. It takes its settings from the environment and its time as an argument.
import { openApp } from '../core/app';
import { runJob } from '../core/job';
import { readSettings } from '../core/settings';
import { chargeSavedCards } from '../modules/collection/card/saved/charge-saved-cards';

const app = await openApp(readSettings(process.env), () => new Date(process.argv[2]));
await runJob(app, chargeSavedCards).finally(app.database.close);
