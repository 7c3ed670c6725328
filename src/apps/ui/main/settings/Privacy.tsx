import {
  AudioLines,
  Brain,
  CalendarDays,
  CloudSun,
  Cpu,
  Folder,
  Globe,
  Mail,
  Mic,
  Plug,
  Search,
  Shield,
  SquareTerminal,
  Wrench,
  type IconNode,
} from 'lucide';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Approval } from '../../../../protocol/queries.ts';
import type { Reach, Residence } from '../../../../protocol/residency.ts';
import { useAssistant } from '../assistant-state.ts';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { useIsSearching } from '../widgets/row-search.ts';
import { Row } from '../widgets/Row.tsx';
import { ask, useDaemon } from '../window-api.ts';
import { SettingPicker } from './setting-rows.tsx';

const LIMITS = [
  { value: 'internet', label: 'Anywhere' },
  { value: 'network', label: 'My own network' },
  { value: 'machine', label: 'This computer only' },
];

const KINDS: Record<string, [icon: IconNode, title: string]> = {
  'speech to text': [Mic, 'The sound of your voice'],
  'text to speech': [AudioLines, 'Replies that are read aloud'],
  model: [Cpu, 'Your requests and conversations'],
  'fallback model': [Cpu, 'Your requests, if the first model fails'],
  executor: [Cpu, 'The tasks of routines and background jobs'],
  embeddings: [Brain, 'Your memory, so that it can be searched'],
  search: [Search, 'Web searches'],
  weather: [CloudSun, 'The place for a weather forecast'],
  calendar: [CalendarDays, 'Your calendar'],
  mail: [Mail, 'Your mail'],
  'MCP server': [Plug, 'What is sent to an MCP server'],
};
const NAMES: Record<string, string> = { claude: 'Claude', IMAP: 'Reading', SMTP: 'Sending' };

const REACHES: Record<Reach, [label: string, tone: string]> = {
  machine: ['This computer', 'good'],
  network: ['Your network', ''],
  internet: ['Internet', 'warn'],
  unknown: ['May leave this computer', 'warn'],
};

const APPROVAL_ICONS = { folder: Folder, command: SquareTerminal, tool: Wrench };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Privacy(): JSX.Element {
  const { name } = useAssistant();
  return (
    <>
      <Group>
        <SettingPicker
          path="residency_floor"
          icon={Shield}
          title="Data may go to"
          description={`${name} refuses any model or service that is further away than this. “Local only” in the tray’s menu is the same as “This computer only”.`}
          keywords="local only offline cloud internet"
          options={LIMITS}
        />
      </Group>
      {/* Finding out where a server is may ask the local network for its address. */}
      {!useIsSearching() && <Destinations />}
      <Approvals />
    </>
  );
}

function Destinations(): JSX.Element {
  const { name } = useAssistant();
  const { data, outcome } = useDaemon('privacy', {});
  return (
    <>
      <Message outcome={outcome} />
      <Group title="Where your data goes now">
        {data?.rows.map((row) => {
          const [icon, title] = KINDS[row.what] ?? [Globe, row.what];
          const [label, tone] = row.refused ? ['Blocked', ''] : REACHES[row.reach];
          return (
            <Row icon={icon} title={title} description={describe(row, name)}>
              <span class={`badge ${tone}`}>{label}</span>
            </Row>
          );
        })}
      </Group>
    </>
  );
}

function describe({ what, name, host, refused }: Residence, assistant: string): string {
  if (what !== 'MCP server' && /^embedded\b/.test(name)) return `Handled by ${assistant} itself`;
  const isNumbered = what === 'calendar' && /^\d+$/.test(name);
  const service = isNumbered ? `Subscription ${name}` : (NAMES[name] ?? name);
  const where = host ? `${service}, at ${host}` : service;
  return refused ? `${where}. Your choice above doesn’t allow this.` : where;
}

function Approvals(): JSX.Element {
  const { name } = useAssistant();
  const { data, outcome, act } = useDaemon('approvals', {});
  const group = useRef<HTMLDivElement>(null);
  const revoke = act(async ({ id }: Approval) => {
    await ask('revoke', { id });
    // The row and its button are about to go.
    group.current?.focus();
  });
  return (
    <div ref={group} tabIndex={-1}>
      <Group
        title="Lasting approvals"
        description={`${name} does these things without asking, because you allowed them for longer.`}
      >
        {data?.length === 0 && (
          <Row
            title="No lasting approvals"
            description={`${name} asks each time before it does something risky.`}
            keywords="permissions revoke"
          />
        )}
        {data?.map((approval) => {
          const { id, kind, summary, until } = approval;
          // A command of several lines follows its summary.
          const [title = '', ...lines] = summary.split('\n');
          return (
            <Row
              key={id}
              icon={APPROVAL_ICONS[kind]}
              title={title}
              below={lines.length > 0 && <pre>{lines.join('\n')}</pre>}
              description={until === null ? 'Until you revoke it' : `Until ${WHEN.format(until)}`}
              keywords="permissions revoke"
            >
              <button aria-description={title} onClick={revoke.bind(null, approval)}>
                Revoke
              </button>
            </Row>
          );
        })}
      </Group>
      <Message outcome={outcome} />
    </div>
  );
}
