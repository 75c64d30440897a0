// What a family is told of a mandate, on paper and on every page.

export const FORM_NEEDED =
  '新しい口座から引き落とすには、口座振替依頼書へのご署名とお届け印が必要です。依頼書を郵送しますので、ご返送ください。マイページから印刷することもできます。';

export const UNTIL_APPROVED =
  '金融機関の手続きには、ご返送から1〜2か月ほどかかります。それまでのご請求は、請求書に記載の方法でお支払いください。';
