import { join } from 'node:path';
import { CALL_TOOL, findTools, readResult, type CallHost, type ToolSpec } from 'agent-harness';
import type { Extensions } from '../extensions/extensions.ts';
import { createGate, type Confirm, type GateParts } from '../policy/gate.ts';
import type { SkillContext } from '../skills/api.ts';
import { loadTools, type Registered } from '../skills/registry.ts';
import type { Places } from '../system/places.ts';
import type { Undo } from '../undo/undo.ts';

const CONFIRMATION_MS = 120_000;

export interface ToolboxParts extends Pick<GateParts, 'territory' | 'approvals' | 'screen'> {
  places: Places;
  context: SkillContext;
  undo: Undo;
  extensions: Extensions;
}

/** Every tool, behind the one gate. */
export interface Toolbox {
  /** Also those that this machine doesn't offer. */
  registered: Registered[];
  /** What a conversation lists. */
  specs: ToolSpec[];
  /** The tools that work on a locked screen. They are also safe beside another turn. */
  harmless: ReadonlySet<string>;
  extensions: Extensions;
  host(
    confirm: Confirm | undefined,
  ): Pick<CallHost, 'tools' | 'shelf' | 'gate' | 'mode' | 'redact'>;
}

export async function openToolbox({
  places,
  context,
  undo,
  extensions,
  territory,
  approvals,
  screen,
}: ToolboxParts): Promise<Toolbox> {
  const skills = (await loadTools(join(places.app, 'dist', 'skills'), context)).map((tool) =>
    undo.watching(tool),
  );
  const findable: Registered[] = [...skills, { ...readResult, skill: 'harness' }];
  const isOffered = ({ offered = true }: Registered): boolean => offered;
  const registered = [
    ...findable,
    { ...findTools(findable.filter(isOffered), extensions), skill: 'harness' },
  ];
  const tools = registered.filter(isOffered);
  const harmless = new Set(skills.filter((tool) => tool.harmless).map(({ name }) => name));
  return {
    registered,
    specs: [...tools, CALL_TOOL],
    harmless,
    extensions,
    host(confirm) {
      const {
        settings,
        desktop: { lock },
        redact,
      } = context;
      const mode = settings.current.permissions;
      const gate = createGate({
        territory,
        approvals,
        screen,
        lock,
        harmless,
        mode,
        confirm,
        patienceMs: CONFIRMATION_MS,
      });
      return { tools, shelf: extensions, gate, mode, redact };
    },
  };
}
