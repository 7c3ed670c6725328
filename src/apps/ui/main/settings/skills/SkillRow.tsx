import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SkillView } from '../../../../../protocol/window/skills.ts';
import { useNavigation } from '../../navigation.ts';
import { Row } from '../../widgets/Row.tsx';
import { Expander } from '../forms/parts.tsx';
import { toolSummary, toolTitle } from '../forms/tool-words.ts';
import { useSettings } from '../setting-rows.tsx';
import { SKILL_ICONS } from './icons.ts';

const RUNS_FREELY: Record<string, string> = {
  read_only: 'Only reads',
  writes_local: 'Makes changes',
  network: 'Uses the internet',
};

/** Says what happens when a tool of this level is called, under the user's choice of permissions. */
function LevelBadge({ level }: { level: string }): JSX.Element {
  const { view } = useSettings();
  const mode = level === 'read_only' ? 'default' : view.values.permissions;
  if (mode === 'read-only') return <span class="badge bad">Not allowed</span>;
  const words = mode === 'strict' ? undefined : RUNS_FREELY[level];
  return <span class={words ? 'badge' : 'badge warn'}>{words ?? 'Asks first'}</span>;
}

/** Says what a skill can do, and lists its tools when it is opened. */
export function SkillRow({ skill }: { skill: SkillView }): JSX.Element {
  const { title, icon, description, page, tools } = skill;
  const { go } = useNavigation();
  const [isOpen, setOpen] = useState(false);
  const list = (
    <ul class="tool-list">
      {tools.map(({ name, description: text, level }) => (
        <li>
          <div class="grow">
            <p>{toolTitle(name)}</p>
            <p class="quiet">{toolSummary(text)}</p>
          </div>
          <LevelBadge level={level} />
        </li>
      ))}
    </ul>
  );
  const count = `${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}`;
  return (
    <Row
      icon={SKILL_ICONS[icon]}
      title={title}
      description={description}
      keywords={tools.map(({ name }) => name).join(' ')}
      below={isOpen && list}
    >
      {page && (
        <button aria-label={`Set up ${title}`} onClick={go.bind(null, { page })}>
          Set up
        </button>
      )}
      {tools.length > 0 && (
        <Expander text={count} label={`${title}: ${count}`} isOpen={isOpen} onChange={setOpen} />
      )}
    </Row>
  );
}
