import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { call } from '../../test/support/claude-server.ts';
import { PASSWORD, startDovecot } from '../../test/support/dovecot.ts';
import { CONFIG, JARVIS } from '../../test/support/home.ts';
import { mailConfig, message, selfSigned } from '../../test/support/mail.ts';
import { OPEN, start } from '../../test/support/processes.ts';
import { startSmtp } from '../../test/support/smtp-server.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(
  ['search_mail', 'read_mail', 'save_attachment', 'mark_mail', 'draft_mail', 'send_mail'],
  'over TLS with a certificate that the system trusts, mail is found, read, saved, marked and answered',
  async () => {
    const certificate = await selfSigned();
    const attachments = [{ filename: 'menu.txt', content: 'Leek soup' }];
    const imap = await startDovecot([await message({ subject: 'Lunch', attachments })], {
      certificate,
    });
    const smtp = await startSmtp({ certificate });
    const config = mailConfig({ port: imap.tlsPort }, smtp, {
      security: 'tls',
      smtp: { security: 'starttls' },
    });
    const { use, home, jarvis } = await startProduct({
      files: { [CONFIG]: config },
      env: { IMAP_PASSWORD: PASSWORD, NODE_EXTRA_CA_CERTS: certificate.certFile },
    });
    expect(JSON.parse(await jarvis('ask', '--json', 'Any new mail?'))).toMatchObject({
      route: 'instant',
      reply: 'You have 1 unread message, from Anna Berg, about "Lunch".',
    });
    const [, id] = /^id: (\S+)/m.exec(await use('search_mail', { query: 'from:anna lunch' }));
    expect(await use('read_mail', { id, attachment: 'menu.txt' })).toContain('Leek soup');
    await use('save_attachment', { id, attachment: 1 });
    expect([home.read('Downloads/menu.txt'), imap.files()]).toEqual(['Leek soup', ['1.test:2,']]);
    await use('mark_mail', { ids: [id] });
    expect(imap.files()).toEqual(['1.test:2,S']);
    const [, draft] = /Its id: (\S+)/.exec(
      await use('draft_mail', { in_reply_to: id, body: 'Gladly.' }),
    );
    await use('send_mail', { draft }, { approve: true });
    expect(smtp.received).toMatchObject([
      { to: ['anna@example.org'], source: expect.stringContaining('Subject: Re: Lunch') },
    ]);
    expect([imap.files('Drafts').length, imap.files('Sent').length]).toEqual([0, 1]);
    expect(await jarvis('privacy')).toMatch(/IMAP.*\n.*SMTP/);

    // The certificate names only the address.
    home.write(CONFIG, config.replace('127.0.0.1', 'localhost'));
    expect((await home.ask('Any new mail?')).reply).toContain('is for another host name');
  },
);

test('after Jarvis is killed while it sends, the next question says that the outcome is unknown', async () => {
  const imap = await startDovecot([]);
  const smtp = await startSmtp({ afterData: () => new Promise(() => undefined) });
  const { home, claude } = await startProduct({
    files: { [CONFIG]: mailConfig(imap, smtp) },
    env: { IMAP_PASSWORD: PASSWORD },
  });
  const asked = async () => {
    claude.add({ calls: [call('send_mail', { to: 'anna@example.org', body: 'Friday?' })] });
    const line = `echo $$ > .pid; exec ${quote([JARVIS, 'ask', '--new', 'Go ahead.'])}`;
    const terminal = start('script', ['-qec', line, '/dev/null'], {
      env: home.env,
      cwd: home.dir,
      input: OPEN,
    });
    await expect.poll(() => terminal.stdout).toContain('[y/N]');
    return terminal;
  };
  const first = await asked();
  first.child.stdin.write('y\r');
  await expect.poll(() => smtp.received).toHaveLength(1);
  process.kill(Number(home.read('.pid')), 'SIGKILL');
  await first.done;
  const second = await asked();
  expect(second.stdout).toMatch(/It may already have been sent.*is unknown/s);
  claude.add('Not sent.');
  second.child.stdin.write('n\r');
  await second.done;
  expect(smtp.received).toHaveLength(1);
});
