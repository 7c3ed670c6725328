import { z } from 'zod';
import { FieldText, type FormAnswer, type TestLine } from './forms.ts';
import { Nothing } from './inputs.ts';

/** Each field holds what the user typed. An empty password stands for the one that is stored. */
export const MailForm = z.object({
  address: FieldText,
  password: FieldText,
  name: FieldText,
  user: FieldText,
  host: FieldText,
  port: FieldText,
  security: FieldText,
  certificate: FieldText,
  smtpHost: FieldText,
  smtpPort: FieldText,
  smtpSecurity: FieldText,
  smtpCertificate: FieldText,
  smtpUser: FieldText,
  smtpPassword: FieldText,
});
export type MailForm = z.infer<typeof MailForm>;

export interface MailTestLine extends TestLine {
  /** The server showed a certificate that failed the check. The user may put its fingerprint in this field. */
  untrusted?: { field: 'certificate' | 'smtpCertificate'; fingerprint: string };
}

export interface MailView {
  form: MailForm;
  hasPassword: boolean;
  hasSmtpPassword: boolean;
}

export const mailMethods = {
  mailAccount: { input: Nothing, output: z.custom<{ account?: MailView }>() },
  testMail: { input: MailForm, output: z.custom<FormAnswer<MailTestLine[]>>() },
  saveMail: { input: MailForm, output: z.custom<FormAnswer<void>>() },
  removeMail: { input: Nothing, output: z.void() },
};
