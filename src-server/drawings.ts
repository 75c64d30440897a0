// All that `pdfOf` can draw. Only a thread loads these.

export const DRAWINGS = {
  deliveryNote: async () =>
    (await import('./modules/stays/logistics/shipments/draw-delivery-note')).drawDeliveryNote,
  pickingList: async () =>
    (await import('./modules/stays/logistics/distributions/draw-picking-list')).drawPickingList,
  usage: async () => (await import('./modules/stays/wards/draw-usage')).drawUsage,
  poster: async () => (await import('./modules/masters/prices/documents/draw-poster')).drawPoster,
  priceList: async () => (await import('./modules/masters/prices/documents/draw-price-list')).drawPriceList,
  invoice: async () => (await import('./modules/billing/invoices/documents/draw-invoice')).drawInvoice,
  receipt: async () => (await import('./modules/billing/receipts/documents/draw-receipt')).drawReceipt,
  diaperStatement: async () =>
    (await import('./modules/billing/receipts/documents/draw-diaper-statement')).drawDiaperStatement,
  commissionStatement: async () =>
    (await import('./modules/billing/statements/draw-statement')).drawStatement,
  settlement: async () => (await import('./modules/billing/settlement/draw-settlement')).drawSettlement,
  deposit: async () => (await import('./modules/billing/deposits/draw-deposit')).drawDeposit,
  reminder: async () => (await import('./modules/collection/arrears/draw-reminder')).drawReminder,
  mandateForm: async () => (await import('./modules/collection/debits/draw-mandate-form')).drawMandateForm,
  instalmentPlan: async () => (await import('./modules/collection/arrears/instalments/draw-plan')).drawPlan,
  dossier: async () => (await import('./modules/collection/arrears/dossier/draw-dossier')).drawDossier,
  mailedInvoice: async () => (await import('./modules/collection/mailing/draw-mailed')).drawMailed,
  priceLetter: async () => (await import('./modules/messages/revisions/draw-price-letter')).drawPriceLetter,
  applicationForm: async () => (await import('./modules/families/reception/documents/draw-form')).drawForm,
  acceptanceLetter: async () =>
    (await import('./modules/families/reception/documents/draw-letter')).drawLetter,
};
