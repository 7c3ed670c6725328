import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import {
  missingForNetwork,
  PrivateNetwork,
} from '../../computer-use/private-desktop/private-network.ts';
import { explain } from '../../lib/errors.ts';
import { appArmorLimitsNamespaces, tryBubblewrap } from '../../lib/processes/bubblewrap.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { succeeds, type Check } from './check.ts';
import { failed, ok, warning } from './results.ts';

const SETUID = 0o4000;
const NO_NETWORK =
  "Commands can be walled off from the rest of the computer, but a private desktop can't reach the network.";

export const SANDBOX_CHECKS: Record<string, Check> = {
  sandbox: {
    isOptional: true,
    // The private network has two steps of up to ten seconds.
    seconds: 30,
    run: async ({ desktop: { programs } }) => {
      const bwrap = tryBubblewrap(programs, 'sealed');
      if (!bwrap.works)
        return warning(
          `${bwrap.cause} Every command asks for your permission, and Jarvis can't use a private desktop.`,
          bwrap.fix,
        );
      const missing = missingForNetwork(programs);
      if (missing.length > 0) return warning(NO_NETWORK, howToInstall(...missing));
      try {
        // Nothing runs in it, so nothing is sent.
        using _ = await PrivateNetwork.start(programs);
        return ok(
          'Commands can be walled off from the rest of the computer, and a private desktop can reach the network.',
        );
      } catch (error) {
        return warning(
          `${NO_NETWORK} ${explain(error)}`,
          appArmorLimitsNamespaces()
            ? 'Install Jarvis from its .deb, whose AppArmor profile allows the namespaces that this needs.'
            : 'It needs the device /dev/net/tun. To make that, run: sudo modprobe tun',
        );
      }
    },
  },
  /** Where users may not make namespaces, Chromium's own sandbox needs its helper to be setuid. */
  electron: {
    run: async ({ desktop: { programs, detected }, places }) => {
      const helper = [
        join(dirname(process.execPath), 'chrome-sandbox'),
        join(places.app, '.runtime/electron/chrome-sandbox'),
      ].find(existsSync);
      const needsNoHelper =
        detected.sessionType === 'none' ||
        process.getuid?.() === 0 ||
        !programs.find('unshare') ||
        (await succeeds(programs.output('unshare', '--map-root-user', 'true')));
      if (!helper || statSync(helper).mode & SETUID || needsNoHelper) return undefined;
      const path = quote([helper]);
      return failed(
        "Jarvis's windows can't be walled off from the rest of the computer.",
        `To allow it, run: sudo chown root: ${path} && sudo chmod 4755 ${path}`,
      );
    },
  },
};
