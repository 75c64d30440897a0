import { getImportTemplate } from './get-template';
import { importFiles } from './import-files';
import { importPaymentFiles } from './payment-files/import-payment-files';
import { listPaymentFiles } from './payment-files/list-payment-files';

export const importsUseCases = [importFiles, importPaymentFiles, ...listPaymentFiles, getImportTemplate];
