import { BookOpen } from 'lucide';
import type { JSX } from 'preact';
import { Group } from '../../widgets/Group.tsx';
import { Message, Problems } from '../../widgets/Message.tsx';
import { Row } from '../../widgets/Row.tsx';
import { useDaemon } from '../../window-api.ts';
import { SkillForm } from './SkillForm.tsx';
import { SkillRow } from './SkillRow.tsx';

export function Skills(): JSX.Element {
  const { data, outcome, reload } = useDaemon('skills', {});
  if (!data) return <Message outcome={outcome} />;
  const { ownTools, installed, problems, notes } = data;
  const builtIn = data.builtIn.toSorted((a, b) => a.title.localeCompare(b.title));
  // A form that has a test is about a service that needs setting up, so those come first.
  const forms = [...builtIn, ...ownTools]
    .filter(({ fields, test }) => fields.length > 0 || test)
    .sort((a, b) => Number(!a.test) - Number(!b.test));
  return (
    <>
      <Problems problems={problems} />
      {forms.map((skill) => (
        <SkillForm key={skill.id} skill={skill} onChanged={reload} />
      ))}
      <Group
        title="Built-in skills"
        description="Any tool may also ask first when a request is risky, such as one that replaces a file."
      >
        {builtIn.map((skill) => (
          <SkillRow key={skill.id} skill={skill} />
        ))}
      </Group>
      <Group title="Skills that you installed">
        {installed.length === 0 && (
          <Row
            icon={BookOpen}
            title="None yet"
            description="To install a skill, put its folder in ~/.agents/skills."
          />
        )}
        {installed.map(({ name, description }) => (
          <Row icon={BookOpen} title={name} description={description} />
        ))}
      </Group>
      {notes.map((text) => (
        <p class="quiet">{text}</p>
      ))}
      {ownTools.length > 0 && (
        <Group
          title="Your own tools"
          description="Each asks before its first use, and again after it has changed."
        >
          {ownTools.map((tool) => (
            <SkillRow key={tool.id} skill={tool} />
          ))}
        </Group>
      )}
    </>
  );
}
