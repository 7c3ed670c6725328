import { expect, test } from 'vitest';
import { compose } from '../../../src/lib/dictation/compose.ts';
import { dictate, examples, NO_WORDS } from './dictate.ts';

examples(
  'what Parakeet and Whisper wrote for spoken commands is punctuated',
  `
  I will call you tomorrow period are you free question mark. => I will call you tomorrow. Are you free?
  He said open quote hello there close quote and left full stop. => He said "hello there" and left.
  The price open bracket with tax close bracket is $25.50. => The price (with tax) is $25.50.
  Write to anna.smith at example.com or visit www.example.org slash help. => Write to anna.smith@example.com or visit www.example.org/help.
  Um I think uh we should go to the|Shop. => I think we should go to the shop.
  Meet me at 5 scratch that meet me at 6. => Meet me at 6.
  One.|new line.|Two.|New paragraph|Three. => One.¶Two.¶¶Three.`,
);

examples(
  "spoken marks merge with the recogniser's own",
  `
  Dear Anna, comma. New paragraph.|Thanks, full-stop. => Dear Anna,¶¶Thanks.
  Really? Question mark. => Really?
  Hello. Comma. World. Period. => Hello, world.
  We need milk, comma.|Eggs, comma.|And bread.|Exclamation mark. => We need milk, eggs, and bread!
  First line, newline, second line. => First line¶Second line.
  Dear team, new paragraph, it works, new paragraph, regards, new line, Sam => Dear team,¶¶It works.¶¶Regards,¶Sam
  He said, open quote, "hello", close quote. => He said, "hello".
  He said quote I am late unquote and left. => He said "I am late" and left.
  The meeting.|Open bracket.|On Monday.|Close bracket.|Is cancelled. => The meeting (on Monday) is cancelled.
  Pens, pencils, etc. comma and so on semicolon done => Pens, pencils, etc., and so on; done
  Thanks for the letter period I like that period => Thanks for the letter. I like that.
  Well, dot, dot, dot, maybe. => Well... maybe.
  Thank you for that comma it helped. => Thank you for that, it helped.
  Call print open paren close paren first. => Call print() first.
  We chose plan A full stop => We chose plan A.
  well hyphen known and slash or => Well-known and/or
  Hello.|New.|Paragraph.|Bye. => Hello.¶¶Bye.`,
);

examples(
  'a line ends as a sentence, a question, a heading, a list or a signature does',
  `
  I will be there at noon new paragraph bring the keys. => I will be there at noon.¶¶Bring the keys.
  They are on the table, new line, call me. => They are on the table.¶Call me.
  Can you come tomorrow, new paragraph, thanks. => Can you come tomorrow?¶¶Thanks.
  Minutes of the meeting new paragraph nobody came. => Minutes of the meeting¶¶Nobody came.
  We need, colon, new line, milk, new line, brown bread. => We need:¶Milk¶Brown bread
  Best regards.|New line.|Tom. => Best regards,¶Tom
  Thanks, new line, Tom Baker. => Thanks,¶Tom Baker
  Hi Sam, new line, agreed. => Hi Sam,¶Agreed.
  Best wishes, full stop, new line. => Best wishes.¶`,
);

examples(
  "a command's word in an ordinary sentence stays a word",
  `
  Dinosaurs lived in the Jurassic period.
  The trial period ends on Friday.
  During that period we were poor.
  It was a very difficult period.
  The Ming period, which was long, ended.
  She loves period dramas.
  Remove the trailing slash and the leading newline first.
  Start a brand new paragraph here.
  Wait for a period of time.
  We launched a new line of products.
  Apple's new line looks good.
  It is new.|Paragraph two says so.
  He was treated for colon cancer.
  He has an enlarged colon.
  He came to a full stop.
  You forgot a comma in the second sentence.
  There is a big question mark over it.
  Add a dash of salt, and I'll dash to the shop.
  Can you quote me a price?
  They will slash the budget.
  Don't scratch that itch.
  It was a deep scratch that I got.
  How do I stop dictation?
  It needs a.|Comma. => It needs a comma.`,
);

examples(
  '"literal" has the next command typed as words',
  `
  Type literal comma here. => Type comma here.
  Literal scratch that. => Scratch that.
  Literal.|New line. => New line.
  She said literal um literal twenty times. => She said um twenty times.
  It is a literal comma.
  The literal meaning is clear.`,
);

examples(
  'a pause in the middle of a sentence leaves no full stop or capital',
  `
  I think we should.|Postpone the launch. => I think we should postpone the launch.
  I think that.|We should go. => I think that we should go.
  I went to the shop.|And bought milk. => I went to the shop and bought milk.
  The report that you sent.|Was very good. => The report that you sent was very good.
  If you have time.|Call me. => If you have time, call me.
  We will meet.|On Monday at five. => We will meet on Monday at five.
  I stayed home.|Because it rained. => I stayed home because it rained.
  I sent it to.|You yesterday. => I sent it to you yesterday.
  Could you send me the?|Report by Friday? => Could you send me the report by Friday?
  I was thinking...|Maybe tomorrow. => I was thinking maybe tomorrow.
  Thank you.|For your letter. => Thank you for your letter.
  Could you please?|Send me the file. => Could you please send me the file?
  Do you think?|We should wait.|It is late. => Do you think we should wait? It is late.
  I have attached.|The invoice. => I have attached the invoice.
  It costs twenty.|Five dollars. => It costs $25.
  We meet on March.|Third. => We meet on March 3.
  It costs twenty.|Dollars. => It costs $20.`,
);

examples(
  'names and "I" keep their capitals after a pause',
  `
  I spoke with Anna and.|Okonkwo about it. => I spoke with Anna and Okonkwo about it.
  We flew to.|New York in.|May. => We flew to New York in May.
  Let me know if.|I can help. => Let me know if I can help.
  I saw Bill and gave it to.|Bill again. => I saw Bill and gave it to Bill again.
  She works at.|NASA. => She works at NASA.
  Ask Dr.|Brown about it.`,
);

examples(
  'the end of a sentence stays',
  `
  It is done.|The team is happy.|We ship on Monday.
  That's what I asked for.|Nothing more.
  Yes it is.|Check again.
  Turn it on.|Press the button.
  I have a lot of work to do.|The deadline looms.
  Thanks for that.|Great job.
  We chose plan A.|It works.
  So do I.|It's great.
  I forgot it.|My apologies.
  It was in March.|Two people came.
  It was late.|In the morning we left.
  I agree.|Of course it works.|If you need help, call me.
  It is ready.|At noon the guests arrived.|After that we rested.
  Is it ready?|I need it today.`,
);

examples(
  'fillers are dropped, and words like them are not',
  `
  Um, I think, uh, we should go. => I think we should go.
  Well, um, I think so. => Well, I think so.
  Hello.|Um.|Uh, we are, er, late. => Hello. We are late.
  I bought apples, um, pears and plums. => I bought apples, pears and plums.
  I, uh, I think the, um, the plan works. => I think the plan works.
  He went to the ER.
  Ah, to err is human, and I like it.
  Uh-huh, it is 5 mm long.`,
);

examples(
  'numbers are written as people write them',
  `
  I have twenty five apples and one hundred and three pears. => I have 25 apples and 103 pears.
  It costs twenty five dollars and fifty cents. => It costs $25.50.
  Sales rose three point five per cent to two million euros. => Sales rose 3.5% to €2 million.
  Fifty pounds please, I lost twelve pounds. => £50 please, I lost 12 pounds.
  Born in nineteen eighty four, on the third of May. => Born in 1984, on the 3rd of May.
  It grew in the nineteen nineties. => It grew in the 1990s.
  Due March third twenty twenty six. => Due March 3, 2026.
  At seven thirty or eight pm. => At 7:30 or 8 pm.
  Call oh seven seven double one two three. => Call 0771123.
  Two thousand five hundred people came in two thousand and nine. => 2,500 people came in 2009.
  The twenty first century, version two point four point one. => The 21st century, version 2.4.1.
  I live at two twenty one B Baker Street. => I live at 221B Baker Street.
  One of them has two cats, or nine or ten.
  I told you a hundred times that it is fifty fifty.
  Wait a second, you may first see Ocean's Eleven.
  Two or three hundred came.
  At one point two people left.`,
);

examples(
  'addresses are joined, and symbols are kept',
  `
  Write to anna dot smith at example dot co dot uk. => Write to anna.smith@example.co.uk.
  Email john at.|Gmail dot com. => Email john@gmail.com.
  Visit www dot example dot org slash help. => Visit www.example.org/help.
  I work at example.com and look at example.org daily.
  The dot com bubble burst.
  Use f(x) = 2*3*4 (roughly) and a[0] in C++ or .gitignore :)
  Dr. Smith paid $25.50, or 10% more, at 3 p.m. and left.`,
);

examples(
  '"scratch that" takes back one utterance each time',
  `
  One.|Two things.|Three things.|Scratch that.|Scratch that. => One.
  One.|Two things.|Scratch that, scratch that.|Scratch that.|Bye. => Bye.
  I went home.|And slept.|Um.|No, scratch that. => I went home.
  Hello.|Meet at five, scratch that. => Hello.
  Hello.|Meet at five. Scratch that. Meet at six. => Hello. Meet at six.`,
);

test('"stop dictation" ends it, also at the end of an utterance', () => {
  const said = ['See you soon, stop dictation.', 'More.'];
  expect(compose(said, NO_WORDS)).toEqual({ text: 'See you soon.', ended: true });
  expect(compose(['Please stop dictation.'], NO_WORDS)).toEqual({ text: '', ended: true });
  expect(compose(['I want to stop dictation.'], NO_WORDS).ended).toBe(false);
});

test.each([
  [undefined, 'shop.', 'Shop.'],
  ['I went to the', 'Shop.', ' shop.'],
  ['I went to the ', 'Shop.', 'shop.'],
  ['It is done.', 'we left.', ' We left.'],
  ['Notes\n- ', 'milk.', 'Milk.'],
  ['It works (', 'Mostly.', 'mostly.'],
  ['Ask Dr.', 'Brown.', ' Brown.'],
  ['Hello', 'Comma, Anna.', ', Anna.'],
  ['Hello.', 'Scratch that.', ''],
  ['I went to the.', 'Shop.', ' Shop.'],
])('after %j, %j is typed as %j', (before, said, typed) => {
  expect(dictate(said, {}, before)).toBe(typed);
});

examples(
  "the user's own words are spelled their way, and ordinary words are left alone",
  `
  I edit in k den live and push to git hub on my iphone. => I edit in Kdenlive and push to GitHub on my iPhone.
  Ask Katherine and siobhan's friend. => Ask Catherine and Siobhan's friend.
  Will you come? I will, with Alexandra.
  Gochujang is hot.
  Run cube control now. => Run kubectl now.
  Run literal cube control now. => Run cube control now.
  Thanks.|New line.|My signature. => Thanks.¶Best,¶Tom
  It needs my signature.`,
  {
    vocabulary: [
      'Siobhan',
      'Kdenlive',
      'Will',
      'GitHub',
      'Catherine',
      'Alexander',
      'gochujang',
      'iPhone',
    ],
    replacements: { 'cube control': 'kubectl' },
    snippets: { 'my signature': 'Best,\nTom\n' },
  },
);
