import type { ToHud } from '../../../protocol/hud.ts';
import type { FromHud } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';

export const { send, listen } = bridge<ToHud, FromHud>();
