import { expect, test } from 'vitest';
import { sayCall } from '../../src/protocol/call-wording.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';

const sentence = (summary, status) => sayCall({ summary, status }).sentence;

// There is a row for each verb that a built-in tool's summary starts with.
test.each([
  ['Add', 'Added', 'Adding', ' eggs to your shopping list'],
  ['Call', 'Called', 'Calling', ' search on the MCP server wiki'],
  ['Cancel', 'Cancelled', 'Cancelling', ' the bread timer'],
  ['Change', 'Changed', 'Changing', ' the bread timer'],
  ['Check', 'Checked', 'Checking', ' for unread mail'],
  ['Click', 'Clicked', 'Clicking', ' the button "Save"'],
  ['Close', 'Closed', 'Closing', ' the window "Notes" of gedit'],
  ['Copy', 'Copied', 'Copying', ' text to the clipboard'],
  ['Count', 'Counted', 'Counting', ' the time until Friday'],
  ['Create', 'Created', 'Creating', ' ~/a.txt'],
  ['Delegate', 'Delegated', 'Delegating', ': find a recipe'],
  ['Delete', 'Deleted', 'Deleting', ' "Dentist"'],
  ['Destroy', 'Destroyed', 'Destroying', ' the private desktop "a" and the files on it'],
  ['Double-click', 'Double-clicked', 'Double-clicking', ' the icon "Trash"'],
  ['Drag', 'Dragged', 'Dragging', ' "a" to "b"'],
  ['Edit', 'Edited', 'Editing', ' ~/a.txt'],
  ['Fetch', 'Fetched', 'Fetching', ' https://example.org/'],
  ['Focus', 'Focused', 'Focusing', ' "Notes"'],
  ['Forget', 'Forgot', 'Forgetting', ' "Rex" for good: 1 note'],
  ['Go', 'Went', 'Going', ' on in the background'],
  ['List', 'Listed', 'Listing', ' the windows'],
  ['Lock', 'Locked', 'Locking', ' the screen'],
  ['Look', 'Looked', 'Looking', ' up the weather in Oslo'],
  ['Make', 'Made', 'Making', ' the folder ~/a'],
  ['Mark', 'Marked', 'Marking', ' 2 messages as read'],
  ['Move', 'Moved', 'Moving', ' draft.odt to the trash'],
  ['Name', 'Named', 'Naming', ' your lists'],
  ['Open', 'Opened', 'Opening', ' Firefox'],
  ['Pause', 'Paused', 'Pausing', ' the routine morning'],
  ['Play', 'Played', 'Playing', ' some music'],
  ['Press', 'Pressed', 'Pressing', ' Ctrl+S in "Notes"'],
  ['Read', 'Read', 'Reading', ' the calendar'],
  ['Remember', 'Remembered', 'Remembering', ' "Likes jam."'],
  ['Repeat', 'Repeated', 'Repeating', ' the last reply'],
  ['Replace', 'Replaced', 'Replacing', ' ~/a.txt'],
  ['Restart', 'Restarted', 'Restarting', ' the computer'],
  ['Resume', 'Resumed', 'Resuming', ' the timer'],
  ['Rewrite', 'Rewrote', 'Rewriting', ' the selected text'],
  ['Right-click', 'Right-clicked', 'Right-clicking', ' the icon "Trash"'],
  ['Run', 'Ran', 'Running', ' in ~: ls'],
  ['Save', 'Saved', 'Saving', ' a draft'],
  ['Scroll', 'Scrolled', 'Scrolling', ' down over the list'],
  ['Search', 'Searched', 'Searching', ' memory for "jam"'],
  ['See', 'Saw', 'Seeing', ' what is playing'],
  ['Send', 'Sent', 'Sending', ' a mail to jo@example.org'],
  ['Set', 'Set', 'Setting', ' the volume'],
  ['Show', 'Showed', 'Showing', ' the notification "Tea"'],
  ['Snooze', 'Snoozed', 'Snoozing', ' the alarm'],
  ['Speak', 'Spoke', 'Speaking', ' faster'],
  ['Start', 'Started', 'Starting', ' a new conversation'],
  ['Supersede', 'Superseded', 'Superseding', ' the invariant a.b of ~/shop: why'],
  ['Suspend', 'Suspended', 'Suspending', ' the computer'],
  ['Switch', 'Switched', 'Switching', ' to claude'],
  ['Take', 'Took', 'Taking', ' eggs off your shopping list'],
  ['Tell', 'Told', 'Telling', ' the time'],
  ['Tick', 'Ticked', 'Ticking', ' off eggs on your shopping list'],
  ['Transcribe', 'Transcribed', 'Transcribing', ' talk.mp3'],
  ['Turn', 'Turned', 'Turning', ' Wi-Fi off'],
  ['Type', 'Typed', 'Typing', ' "a" into "Notes"'],
  ['Undo', 'Undid', 'Undoing', ' the last change'],
  ['Untick', 'Unticked', 'Unticking', ' eggs on your shopping list'],
  ['Use', 'Used', 'Using', ' the screen (click)'],
  ['Wait', 'Waited', 'Waiting', ' for the screen'],
  ['Work', 'Worked', 'Working', ' out a sum'],
])('"%s" reads as English in each state', (order, past, ongoing, rest) => {
  const verb = order.toLowerCase();
  expect(
    ['ok', 'running', 'moved', 'stopped', 'error', 'denied'].map((state) =>
      sentence(order + rest, state),
    ),
  ).toEqual(
    [past, ongoing, ongoing, `Started to ${verb}`, `Couldn’t ${verb}`, `Didn’t ${verb}`].map(
      (start) => start + rest,
    ),
  );
});

test.each([
  [
    'Move a to b, and move what is there now to the trash',
    'Moved a to b, and moved what is there now to the trash',
  ],
  [
    'See your screen and use the mouse and keyboard for: "a"',
    'Saw your screen and used the mouse and keyboard for: "a"',
  ],
  [
    'Turn on your tool a, at the level network, and run it',
    'Turned on your tool a, at the level network, and ran it',
  ],
  ['Run in ~: echo stop, and run', 'Ran in ~: echo stop, and run'],
  ['Remember "Get up, and run"', 'Remembered "Get up, and run"'],
  ['Turn the computer off. Unsaved work will be lost', 'Turned the computer off'],
  ['git commit in ~/shop', 'Ran git commit in ~/shop'],
  ['Undo', 'Looked for something to undo'],
  ['(forgotten)', 'Did something that has since been forgotten'],
  ['Something else', 'Something else'],
])('%j, once done, reads %j', (summary, expected) => {
  expect(sentence(summary, 'ok')).toBe(expected);
});

test('real calls that were invalid, cancelled or had nobody to ask say so, and why', async () => {
  const remove = call('delete_file', { path: '~/draft.odt' });
  const worded = async (answer, ...made) => {
    const { calls, parts } = await startJarvis({ files: { 'draft.odt': '' }, answer });
    for (const one of made) await calls(one);
    return parts().activity.latest(9).map(sayCall);
  };
  expect(await worded(() => false, call('delete_file', {}), remove)).toMatchObject([
    { sentence: 'Couldn’t use the tool “delete file”', verdict: 'Failed' },
    { sentence: 'Didn’t move ~/draft.odt to the trash', verdict: 'Cancelled' },
  ]);
  expect(await worded(null, remove)).toMatchObject([
    { verdict: 'Not allowed', detail: 'It needs your consent, and there is nobody here to ask.' },
  ]);
});
