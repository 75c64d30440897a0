import type { FastifyInstance } from 'fastify';
import { isSignedByTwilio, readStatusCallback } from '../adapters/sms';
import type { App } from '../core/app';
import { forbidden } from '../core/refusal';
import { REPORT_PATH, takeReport } from '../modules/office/outbox/sms-reports';

/** A plugin of its own, since no other call may take what a form on another site can post. */
export async function addTwilioCallback(server: FastifyInstance, app: App): Promise<void> {
  const { sms } = app.settings;
  if (!sms) return;
  await server.register((scope, _options, ready) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser(
      'application/x-www-form-urlencoded',
      { parseAs: 'string' },
      (_request, body, done) => done(null, body),
    );
    scope.post<{ Body?: string; Params: { key: string } }>(`${REPORT_PATH}/:key`, async (request, reply) => {
      const fields = new URLSearchParams(request.body);
      // The address that Twilio was given, which a proxy's headers cannot change.
      const url = (app.settings.publicUrl ?? '') + request.url;
      if (!isSignedByTwilio(sms.authToken, url, fields, String(request.headers['x-twilio-signature'])))
        throw forbidden('署名を確認できません。');
      await takeReport(app, request.params.key, readStatusCallback(fields));
      return reply.code(204).send();
    });
    ready();
  });
}
