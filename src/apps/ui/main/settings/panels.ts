import {
  AudioLines,
  Blocks,
  CalendarDays,
  ChartColumn,
  Cpu,
  FileCog,
  HardDrive,
  Keyboard,
  Mail as Letter,
  PenLine,
  Plug,
  Settings2,
  Shield,
  Stethoscope,
  type IconNode,
} from 'lucide';
import type { FunctionComponent } from 'preact';
import type { WindowPage } from '../../../../protocol/window-api.ts';
import { Advanced } from './Advanced.tsx';
import { Calendars } from './calendars/Calendars.tsx';
import { Dictation } from './Dictation.tsx';
import { Doctor } from './doctor/Doctor.tsx';
import { General } from './General.tsx';
import { Hotkeys } from './hotkeys/Hotkeys.tsx';
import { Mail } from './mail/Mail.tsx';
import { Models } from './models/Models.tsx';
import { Privacy } from './Privacy.tsx';
import { Servers } from './servers/Servers.tsx';
import { Skills } from './skills/Skills.tsx';
import { Storage } from './storage/Storage.tsx';
import { Usage } from './Usage.tsx';
import { Voice } from './voice/Voice.tsx';

export interface Panel {
  title: string;
  icon: IconNode;
  /** It draws groups of rows, and the settings put a page around them. */
  Content: FunctionComponent;
  /** The search finds the page by these words, even when none of its rows has them. */
  keywords?: string;
  /** A line is drawn above it in the sidebar. */
  startsSection?: boolean;
}

const panels = {
  settings: { title: 'General', icon: Settings2, Content: General, keywords: 'startup autostart' },
  models: {
    title: 'Models',
    icon: Cpu,
    Content: Models,
    keywords: 'AI Claude key server download',
  },
  voice: { title: 'Voice', icon: AudioLines, Content: Voice, keywords: 'sound audio' },
  hotkeys: { title: 'Hotkeys', icon: Keyboard, Content: Hotkeys, keywords: 'keyboard shortcuts' },
  dictation: { title: 'Dictation', icon: PenLine, Content: Dictation },
  calendars: {
    title: 'Calendars',
    icon: CalendarDays,
    Content: Calendars,
    keywords: 'CalDAV Google Nextcloud account agenda',
    startsSection: true,
  },
  mail: {
    title: 'Mail',
    icon: Letter,
    Content: Mail,
    keywords: 'email Gmail Outlook IMAP SMTP account',
  },
  skills: { title: 'Skills', icon: Blocks, Content: Skills, keywords: 'city location' },
  servers: { title: 'MCP servers', icon: Plug, Content: Servers, keywords: 'extensions plugins' },
  privacy: { title: 'Privacy', icon: Shield, Content: Privacy, startsSection: true },
  usage: { title: 'Usage', icon: ChartColumn, Content: Usage, keywords: 'tokens cost' },
  storage: { title: 'Storage', icon: HardDrive, Content: Storage, keywords: 'disk space' },
  doctor: {
    title: 'Troubleshooting',
    icon: Stethoscope,
    Content: Doctor,
    keywords: 'doctor problems bug report',
  },
  advanced: { title: 'Advanced', icon: FileCog, Content: Advanced, keywords: 'config.yaml file' },
} satisfies Partial<Record<WindowPage, Panel>>;

export type PanelName = keyof typeof panels;
export const PANELS: Record<PanelName, Panel> = panels;
export const PANEL_NAMES = Object.keys(PANELS) as PanelName[];

export const isPanel = (page: WindowPage): page is PanelName => Object.hasOwn(PANELS, page);
