import { render } from 'preact';
import { isQuietPress } from '../../../protocol/hud.ts';
import { acceptFiles } from '../common/Attachments.tsx';
import { Hud } from './Hud.tsx';
import { listen, send } from './send.ts';

acceptFiles(send);
listen((view) => {
  // With nothing drawn, no clock or animation is left running.
  if (view === 'closed') render(null, document.body);
  else {
    const entries = view.entries.filter((entry) => !isQuietPress(entry));
    render(<Hud view={{ ...view, entries }} />, document.body);
  }
});
