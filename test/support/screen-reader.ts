import { expect, onTestFinished } from 'vitest';
import { Accessibility } from '../../src/platform/screen/accessibility.ts';
import { start } from './processes.ts';

/** Lets a test read and press what is on the screen, through AT-SPI. */
export async function readScreen(session) {
  const tree = await Accessibility.open(session);
  onTestFinished(() => tree[Symbol.dispose]());
  const controlsOf = async (application) => {
    const windows = (await tree.toplevels()).filter((one) => application.test(one.application));
    return (await Promise.all(windows.map((one) => tree.controls(one, one.box)))).flat();
  };
  const control = async (application, picks) => {
    let found;
    await expect
      .poll(async () => (found = (await controlsOf(application)).find(picks)), {
        message: `${picks} in ${application}`,
      })
      .toBeDefined();
    return found;
  };
  const textOf = ({ ref }) => tree.at(ref, 'Text').call('GetText', 'ii', 0, -1);
  return {
    tree,
    controlsOf,
    /** Waits for a control of the application whose name matches. */
    control,
    async activate(application, picks) {
      await control(application, picks);
      // A row with a switch in it calls itself a switch too, but can't be pressed.
      for (const { ref } of (await controlsOf(application)).filter(picks))
        if ((await tree.at(ref, 'Action').get('NActions')) > 0)
          return tree.at(ref, 'Action').call('DoAction', 'i', 0);
      throw new Error(`Nothing like ${picks} can be pressed in ${application}.`);
    },
    /** The whole text of a field. */
    textOf,
    inFront: async () => (await tree.toplevels()).find(({ active }) => active)?.application,
    /** Starts Mousepad, and waits until its field has the focus. */
    async openEditor(env, ...args) {
      const editor = start('mousepad', ['--disable-server', ...args], { env });
      const field = await control(
        /mousepad/,
        ({ role, states }) => role === 'field' && states.includes('focused'),
      );
      return { field, read: () => textOf(field), close: editor.stop };
    },
  };
}
