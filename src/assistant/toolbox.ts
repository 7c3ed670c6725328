import {
  CALL_TOOL,
  findTools,
  readResult,
  type CallHost,
  type Section,
  type ToolSpec,
} from 'agent-harness';
import type { Extensions } from '../skills/extensions/extensions.ts';
import type { Adapters } from '../services/manifests/adapters.ts';
import { TurnGate, type Confirm, type GateParts, type ScreenAccess } from '../policy/gate.ts';
import type { ToolRoles } from '../protocol/roles.ts';
import type { ProjectNotes } from '../services/projects/notes.ts';
import type { Projects } from '../services/projects/projects.ts';
import type { SkillContext, Traits } from '../skills/api.ts';
import type { DeclaredSkill } from '../skills/declarations.ts';
import { isOffered, loadTools, type Registered } from '../skills/registry.ts';
import { builtSkills, type Places } from '../lib/places.ts';
import { maskSecrets } from '../lib/secrets/secret-shapes.ts';
import type { Undo } from '../services/undo/undo.ts';

export interface ToolboxParts extends Pick<GateParts, 'territory' | 'approvals' | 'fileHistory'> {
  places: Places;
  skills: readonly DeclaredSkill[];
  context: SkillContext;
  undo: Undo;
  extensions: Extensions;
  projects: Projects;
  projectNotes: ProjectNotes;
  roles: ToolRoles;
}

/** Holds every tool, and puts them all behind the same gate. */
export interface Toolbox {
  /** This includes the tools that aren't offered on this machine. */
  registered: Registered[];
  /** These are the tools that a conversation lists for the model. */
  specs: ToolSpec[];
  /** These tools work on a locked screen, and are also safe beside another turn. */
  harmless: ReadonlySet<string>;
  /** Gives the traits that a tool's skill declared for it. An unknown tool has none. */
  traitsOf: (name: string) => Traits;
  extensions: Extensions;
  /** Gives the prompt's sections on the tools that aren't listed. There are none until the user sets some up. */
  sections(): Promise<Section[]>;
  /** With a project's adapters, only the servers and the knowledge that it chose can be reached. */
  host(
    confirm: Confirm | undefined,
    screen: ScreenAccess,
    adapters?: Adapters,
  ): Pick<CallHost, 'tools' | 'extraTools' | 'gate' | 'mode' | 'redact' | 'mask'>;
  /** Gives the skills' tools with narrower access to files and the web. */
  within(narrower: Pick<SkillContext, 'paths' | 'web'>): Promise<Registered[]>;
}

export async function openToolbox(parts: ToolboxParts): Promise<Toolbox> {
  const { places, context, undo, extensions, projects, roles } = parts;
  const load = async (given: SkillContext, only?: string[]): Promise<Registered[]> =>
    (await loadTools(builtSkills(places), given, only)).map((tool) =>
      undo.watching(tool, tool.name === roles.undoes),
    );
  const skills = await load(context);
  const findable: Registered[] = [
    ...skills,
    { ...readResult, skill: 'harness', capability: 'always' },
  ];
  const listed = findable.filter(isOffered);
  const finder = (extraTools: CallHost['extraTools']): Registered => ({
    ...findTools(listed, extraTools),
    skill: 'harness',
  });
  extensions.taken = [...listed, finder(extensions), CALL_TOOL].map(({ name }) => name);
  const harmless = new Set(skills.filter((tool) => tool.harmless).map(({ name }) => name));
  return {
    registered: [...findable, finder(extensions)],
    specs: [...listed.filter(({ unlisted }) => !unlisted), finder(extensions), CALL_TOOL],
    harmless,
    traitsOf: (name) => findable.find((tool) => tool.name === name) ?? {},
    extensions,
    sections: async () => [
      ...(await extensions.sections()),
      ...(
        await Promise.all(parts.skills.flatMap((skill) => skill.sections?.(context) ?? []))
      ).flat(),
    ],
    host(confirm, screen, adapters) {
      const mode = context.settings.current.permissions;
      const gate = new TurnGate({
        territory: parts.territory,
        approvals: parts.approvals,
        fileHistory: parts.fileHistory,
        screen,
        floor: context.floor,
        lock: context.desktop.lock,
        harmless,
        mode: () => context.settings.current.permissions,
        confirm,
        adapters,
        holdOn: (path) => projects.holdOn(path),
      });
      const extraTools = adapters ? extensions.only(Object.values(adapters.servers)) : extensions;
      return {
        tools: [...parts.projectNotes.addedTo(listed), finder(extraTools)],
        extraTools,
        gate,
        mode,
        redact: context.redact,
        mask: maskSecrets,
      };
    },
    async within(narrower) {
      const narrowed = parts.skills
        .filter((one) => one.narrowedInRoutines)
        .map(({ skill }) => skill);
      return [
        ...(await load({ ...context, ...narrower }, narrowed)),
        ...skills.filter(({ skill }) => !narrowed.includes(skill)),
      ];
    },
  };
}
