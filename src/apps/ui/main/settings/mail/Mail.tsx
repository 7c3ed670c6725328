import { Inbox, Mail as Letter, Send, Stethoscope } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { MailView } from '../../../../../protocol/window/mail.ts';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import { EmptyState } from '../../widgets/Page.tsx';
import { Row } from '../../widgets/Row.tsx';
import { ask, useDaemon } from '../../window-api.ts';
import { ItemButtons, RemoveDialog } from '../forms/parts.tsx';
import { TestRow } from '../forms/TestRow.tsx';
import { MailDialog } from './MailDialog.tsx';

export function Mail(): JSX.Element {
  const { data, outcome, reload } = useDaemon('mailAccount', {});
  const [open, show] = useState<'form' | 'removal'>();
  const close = show.bind(null, undefined);
  const account = data?.account;
  return (
    <>
      <Message outcome={outcome} />
      {data && !account && (
        <EmptyState icon={Letter} title="No mail account yet">
          <p>
            Add your account, and then ask "Any new mail?" Nothing is sent until you confirm it.
          </p>
          <button class="primary" onClick={show.bind(null, 'form')}>
            Add a mail account
          </button>
        </EmptyState>
      )}
      {account && <Account account={account} onOpen={show} />}
      {open === 'form' && <MailDialog account={account} onSaved={reload} onClose={close} />}
      {open === 'removal' && (
        <RemoveDialog
          name="the mail account"
          onRemove={() => ask('removeMail', {}).then(reload)}
          onClose={close}
        >
          Its settings and its password are deleted from this computer. Your mail stays on the
          server.
        </RemoveDialog>
      )}
    </>
  );
}

function Account({
  account,
  onOpen,
}: {
  account: MailView;
  onOpen: (dialog: 'form' | 'removal') => void;
}): JSX.Element {
  const { form, hasPassword } = account;
  return (
    <Group title="Account">
      <Row
        icon={Letter}
        title={form.address || form.user || 'Unfinished account'}
        description={form.name}
        outcome={
          hasPassword
            ? undefined
            : { text: 'It has no password yet. Edit it to enter one.', failed: true }
        }
      >
        <ItemButtons
          name="the mail account"
          onEdit={onOpen.bind(null, 'form')}
          onRemove={onOpen.bind(null, 'removal')}
        />
      </Row>
      <Row icon={Inbox} title="Reading" description={form.host || 'No server is set.'} />
      <Row
        icon={Send}
        title="Sending"
        description={form.smtpHost || 'No server is set, so mail can be drafted but not sent.'}
      />
      <TestRow
        key={JSON.stringify(form)}
        icon={Stethoscope}
        title="Test the account"
        description="Logs in to both servers. No mail is sent."
        test={() => ask('testMail', form)}
      />
    </Group>
  );
}
