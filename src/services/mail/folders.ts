import type { ImapFlow, ListResponse } from 'imapflow';
import { Problem } from '../../lib/errors.ts';
import { fold } from '../../lib/text/text.ts';
import { reasonIn } from './faults.ts';

export type FolderUse = 'Drafts' | 'Sent';

/** People call the special folders this, whatever the server names them. */
const USES: [RegExp, string][] = [
  [/^drafts?$/, '\\Drafts'],
  [/^sent( (mail|items|messages))?$/, '\\Sent'],
  [/^(trash|bin|deleted( items| messages)?)$/, '\\Trash'],
  [/^(spam|junk)( e?-?mail)?$/, '\\Junk'],
  [/^archive[sd]?$/, '\\Archive'],
  [/^(archive[sd]?|all mail)$/, '\\All'],
];
/** These only show messages that are in other folders too. */
const VIEWS = ['\\Flagged', '\\Important'];
const SET_ASIDE = ['\\Trash', '\\Junk', '\\Drafts'];
const MAX_NAMED = 40;

/** Knows the folders of one connection. */
export class Folders {
  readonly #client: ImapFlow;
  #all: Promise<ListResponse[]> | undefined;

  constructor(client: ImapFlow) {
    this.#client = client;
  }

  /** A folder that is open for reading can't be changed, not even by marking a message as read. */
  async open(path: string, mode: 'read' | 'write' = 'read'): Promise<void> {
    const readOnly = mode === 'read';
    const { mailbox } = this.#client;
    if (mailbox && mailbox.path === path && mailbox.readOnly === readOnly) return;
    try {
      await this.#client.mailboxOpen(path, { readOnly });
    } catch (error) {
      if (!(error instanceof Error && 'responseStatus' in error)) throw error;
      if (!(await this.#list()).some((folder) => folder.path === path))
        throw await this.#missing(`There is no mailbox "${path}" on the server.`);
      throw new Problem(`The server wouldn't open the mailbox "${path}": ${reasonIn(error)}`);
    }
  }

  /** Finds a folder by its path, its use or its last name, in any letter case. */
  async named(name: string): Promise<string> {
    if (name.toUpperCase() === 'INBOX') return 'INBOX';
    const all = await this.#list();
    const wanted = fold(name);
    const uses = USES.filter(([words]) => words.test(wanted)).map(([, use]) => use);
    const tests: ((folder: ListResponse) => boolean)[] = [
      ({ path }) => path === name,
      ...uses.map((use) => (folder: ListResponse) => folder.specialUse === use),
      ({ parent, name: last }) => fold([...parent, last].join('/')) === wanted,
      ({ path }) => fold(path) === wanted,
      (folder) => fold(folder.name) === wanted,
    ];
    const [only, ...others] =
      tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ?? [];
    if (!only) throw await this.#missing(`There is no mailbox "${name}" on the server.`);
    if (others.length === 0) return only.path;
    const paths = [only, ...others].map(({ path }) => path).join(', ');
    throw new Problem(`Several folders are called "${name}". Name one of these: ${paths}.`);
  }

  /** The library goes by the server's special-use marks, and else by the usual names in many languages. */
  async usedFor(use: FolderUse): Promise<string | undefined> {
    return (await this.#list()).find(({ specialUse }) => specialUse === `\\${use}`)?.path;
  }

  async ensure(use: FolderUse): Promise<string> {
    const found = await this.usedFor(use);
    if (found !== undefined) return found;
    this.#all = undefined;
    return (await this.#client.mailboxCreate(use)).path;
  }

  /** Gives folders that hold each message once, with the inbox and the special folders first. */
  async toSearch(where: 'most' | 'all'): Promise<{ paths: string[]; skipped: string[] }> {
    const all = await this.#list();
    const isAside = ({ specialUse = '' }: ListResponse): boolean => SET_ASIDE.includes(specialUse);
    const whole = all.find(({ flags }) => flags.has('\\All'));
    const ordinary = whole
      ? [whole]
      : all.filter((folder) => !isAside(folder) && !VIEWS.some((view) => folder.flags.has(view)));
    const aside = all.filter(isAside).map(({ path }) => path);
    const paths = ordinary.map(({ path }) => path);
    return where === 'all'
      ? { paths: [...paths, ...aside], skipped: [] }
      : { paths, skipped: aside };
  }

  #list(): Promise<ListResponse[]> {
    return (this.#all ??= this.#client
      .list()
      .then((all) =>
        all.filter(({ flags }) => !flags.has('\\Noselect') && !flags.has('\\NonExistent')),
      ));
  }

  async #missing(fault: string): Promise<Problem> {
    const paths = (await this.#list()).map(({ path }) => path);
    const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : '';
    return new Problem(`${fault} Its folders are ${paths.slice(0, MAX_NAMED).join(', ')}${more}.`);
  }
}
