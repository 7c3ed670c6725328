import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { MailForm, MailTestLine, MailView } from '../../../../../protocol/window/mail.ts';
import { useOwnName } from '../../assistant-state.ts';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Row } from '../../widgets/Row.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import { ask, askWith } from '../../window-api.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Expander, useStorageNote } from '../forms/parts.tsx';
import { useForm, type Form } from '../forms/use-form.ts';
import { adviceFor, guessServers } from './providers.ts';

const ENCRYPTIONS = [
  { value: 'tls', label: 'TLS' },
  { value: 'starttls', label: 'STARTTLS' },
  { value: 'none', label: 'None (only on this computer)' },
];
const EMPTY = {
  address: '',
  password: '',
  name: '',
  user: '',
  certificate: '',
  smtpCertificate: '',
  smtpUser: '',
  smtpPassword: '',
};
const ALWAYS_SHOWN = ['address', 'password', 'name'];

interface Props {
  account: MailView | undefined;
  onSaved: () => Promise<void>;
  onClose: () => void;
}

export function MailDialog({ account, onSaved, onClose }: Props): JSX.Element {
  const withName = useOwnName();
  const form = useForm<MailForm>(
    account ? 'mail account' : 'new mail account',
    ({ address = '' }) => account?.form ?? { ...EMPTY, ...guessServers(address) },
  );
  const { address, host, smtpHost } = form.values;
  const [showsServers, setShowsServers] = useState(false);
  if (!showsServers && form.faultyField && !ALWAYS_SHOWN.includes(form.faultyField))
    setShowsServers(true);
  const storageNote = useStorageNote('It is');
  return (
    <FormDialog
      title={account ? 'Edit the mail account' : 'Add a mail account'}
      label={account ? 'Save' : 'Add'}
      form={form}
      test={(values, signal) => askWith('testMail', values, { signal })}
      save={(values) => ask('saveMail', values)}
      remedyFor={({ untrusted }) => untrusted && <CertificateOffer form={form} {...untrusted} />}
      onSaved={onSaved}
      onClose={onClose}
    >
      <Group>
        <InputRow title="Mail address" placeholder="sam@example.org" {...form.input('address')} />
        <InputRow
          title="Password"
          kind="password"
          description={[withName(adviceFor(address) ?? ''), storageNote].join(' ')}
          placeholder={account?.hasPassword ? 'Saved' : undefined}
          {...form.input('password')}
        />
        <InputRow
          title="Your name"
          description="People see this on your mail."
          {...form.input('name')}
        />
        <Row
          title="Servers"
          description={
            [...new Set([host, smtpHost])].filter(Boolean).join(' and ') ||
            'They are filled in from your address.'
          }
        >
          <Expander text="Server settings" isOpen={showsServers} onChange={setShowsServers} />
        </Row>
      </Group>
      {showsServers && <ServerFields form={form} hasSmtpPassword={account?.hasSmtpPassword} />}
    </FormDialog>
  );
}

function ServerFields({
  form,
  hasSmtpPassword,
}: {
  form: Form<MailForm>;
  hasSmtpPassword: boolean | undefined;
}): JSX.Element {
  const { security, smtpSecurity } = form.values;
  const picker = (title: string, field: 'security' | 'smtpSecurity'): JSX.Element => (
    <PickerRow
      title={title}
      options={ENCRYPTIONS}
      value={form.values[field]}
      onChange={(value) => {
        form.change({ [field]: value });
        return undefined;
      }}
    />
  );
  const certificate = (
    title: string,
    field: 'certificate' | 'smtpCertificate',
  ): JSX.Element | false =>
    (form.values[field] !== '' || field in form.typed) && (
      <InputRow
        title={title}
        description="Empty this to stop trusting it."
        {...form.input(field)}
      />
    );
  return (
    <>
      <Group title="Reading (IMAP)">
        <InputRow title="Server for reading" {...form.input('host')} />
        {picker('Encryption for reading', 'security')}
        <InputRow
          title="Port for reading"
          kind="number"
          placeholder={security === 'tls' ? '993' : '143'}
          {...form.input('port')}
        />
        <InputRow title="User name" placeholder="Your mail address" {...form.input('user')} />
        {certificate('Trusted certificate for reading', 'certificate')}
      </Group>
      <Group title="Sending (SMTP)">
        <InputRow
          title="Server for sending"
          description="Without one, mail can be drafted but not sent."
          {...form.input('smtpHost')}
        />
        {picker('Encryption for sending', 'smtpSecurity')}
        <InputRow
          title="Port for sending"
          kind="number"
          placeholder={smtpSecurity === 'tls' ? '465' : '587'}
          {...form.input('smtpPort')}
        />
        <InputRow
          title="User name for sending"
          placeholder="The same as for reading"
          {...form.input('smtpUser')}
        />
        <InputRow
          title="Password for sending"
          kind="password"
          placeholder={hasSmtpPassword ? 'Saved' : 'The same as for reading'}
          {...form.input('smtpPassword')}
        />
        {certificate('Trusted certificate for sending', 'smtpCertificate')}
      </Group>
    </>
  );
}

function CertificateOffer({
  form,
  field,
  fingerprint,
}: { form: Form<MailForm> } & NonNullable<MailTestLine['untrusted']>): JSX.Element {
  const trust = ({ currentTarget }: { currentTarget: HTMLButtonElement }): void => {
    // This button goes away with the test's result.
    currentTarget.form?.querySelector<HTMLElement>('.sheet-buttons button')?.focus();
    form.change({ [field]: fingerprint });
  };
  return (
    <div class="certificate-offer">
      <p class="quiet">Trust it only if your server shows this same SHA-256 fingerprint:</p>
      <code>{fingerprint}</code>
      <button type="button" class="small" onClick={trust}>
        Trust this certificate
      </button>
    </div>
  );
}
