/** These model-written requests need no tool. A request that is nearest to them is offered none. */
export const TALK = `Hello there
Good evening
Thank you very much
Great, thanks
Bye for now
How is it going
Who are you
Do you have feelings
What do you think of cats
You are funny
Sorry about that
I am so tired
I feel a bit sad
I had a great weekend
Work was stressful
That film was brilliant
I used to play the piano
It rained all through our wedding
My neighbour is very noisy
I hate getting up early
I lost my phone once and it was terrible
The concert was lovely last summer
I really like jazz
I love rainy days
My first computer was so slow
We used to have a timer shaped like a hen
That meeting was boring
Got any tips for running
Give me a word that rhymes with cat
Tell me a riddle
Tell me a story
Tell me something interesting
Write a haiku about snow
Come up with a slogan for a bakery
Give me an idea for dinner
Recommend a good book
What should I call my puppy
Any advice for a job interview
How can I be more patient
What is the capital of Peru
Who invented the telephone
Who was Napoleon
When did the Roman empire fall
How tall is Everest
How many legs does a spider have
What is the largest planet
Why is the sky blue
How do vaccines work
How do I boil an egg
Explain inflation simply
What is the difference between a frog and a toad
What does ubiquitous mean
What is the opposite of brave
Another way to say big
How do you spell rhythm
Translate good luck into German
What is the Spanish for apple
What is an operating system
What happens when a computer sleeps
Hi
Hey Jarvis
Morning
Good afternoon
See you later
Goodbye
Sleep well
Thanks a lot
Perfect
Okay
Cool
Never mind
That's it for now
Well done
You're a star
That's not very helpful
No thanks
Ha, good one
Wow
I see
Fair enough
How have you been?
What's up?
What's your name?
Who made you?
How old are you?
Are you alive?
Do you dream?
What's your favourite song?
Do you ever get bored?
Can we be friends?
Do you prefer summer or winter?
What's your opinion of modern art?
Are you smarter than me?
I'm bored
I'm hungry
I feel great today
I'm nervous about tomorrow
I can't sleep
My back hurts
Today was exhausting
I got a promotion
It's my birthday
I miss my family
I just got home
My cat knocked over a plant
We went hiking on Sunday
I'm learning Italian
My sister is getting married
Mondays are the worst
I slept through my alarm yesterday
Alarm clocks are so annoying
My gran never used a timer
I always forget birthdays
My memory isn't what it was
I'm hopeless with lists
Shopping is so tiring
I bought too much at the market
My calendar was packed last month
I was late for a meeting once
That storm last year was scary
I like the smell of rain
Winter is my favourite season
It was so hot on our trip
We had snow as kids
The band was too loud at the gig
This song reminds me of school
Music helps me think
My dad collects records
I once lost all my photos
I'm bad at keeping files tidy
Paperwork drives me mad
Bills keep going up
I wrote a report last week
My old laptop had an awful battery
The wifi at the hotel was dreadful
Bluetooth is a funny name
Screens are bad for sleep
I shut my finger in the door
I moved house in spring
I rebooted it earlier and it was fine
Chrome is a memory hog, isn't it
I think Spotify is overpriced
Wikipedia is a wonderful thing
The news is depressing lately
I was never good at sums
My friend works at Google
Time flies
I locked myself out once
My boss deleted the wrong folder
I already turned the volume down myself
I've finished my chores
My neighbour's alarm kept ringing
I enjoy reading before bed
Leave the volume as it is
Leave my files alone
No reminder needed, thanks
I don't want you to open anything
There's no need to search
Keep the computer on
I wasn't asking you to do anything
I might set an alarm later
Maybe I'll tidy my desktop some day
Tell me a joke
Make me laugh
Sing me a song
Say something nice
Give me a fun fact
Write a poem about the sea
Make up a bedtime story
Write a birthday message for Ann
Draft a polite thank-you note
Suggest a hobby
Give me a motivational quote
Think of a team name
Let's play twenty questions
Ask me a trivia question
Give me a tongue twister
Name three fruits
List some dog breeds
Pick a colour
What should I cook tonight?
Suggest a film to watch
What gift suits a ten-year-old?
Cheer me up
Describe a sunset in one line
Pretend you're a pirate
Who discovered penicillin?
Who wrote Hamlet?
Who was the first man on the moon?
Who composed the Four Seasons?
When did the Second World War end?
In which year was the Eiffel Tower built?
Where is Machu Picchu?
Where do penguins live?
Which country has the most people?
What language is spoken in Brazil?
What's the currency of Japan?
What's the deepest ocean?
How far away is the moon?
How many continents are there?
How many players are in a football team?
How many bones are in the body?
How long do elephants live?
How fast does light travel?
What's the boiling point of water?
What's the chemical symbol for iron?
Is a whale a fish?
Are bats blind?
Can dogs eat grapes?
What do pandas eat?
What is bread made of?
Tell me about the Vikings
Explain gravity to a child
What is democracy?
What's a prime number?
What is DNA?
Why do cats purr?
Why do we yawn?
Why do leaves change colour?
What causes thunder?
How do clouds form?
How are rainbows made?
Why are deserts cold at night?
How does wifi work?
How does a battery store energy?
What does RAM stand for?
What is a zip file?
What's a web browser?
Who invented the alarm clock?
Why are there time zones?
What is a leap year?
How does memory work in the brain?
How do speakers make sound?
What's the difference between weather and climate?
Is it bad to leave a laptop on?
What is Linux?
How do search engines work?
How do planes stay up?
How do I tie a tie?
How can I save money?
How do I get a stain out?
What's the best way to learn guitar?
How should I plan my day?
How can I wake up more easily?
Tips for remembering names
How do I stop procrastinating?
How much water should I drink?
How long should I boil rice?
What can I use instead of eggs?
Should I get a cat or a dog?
Is coffee bad for you?
How do you play chess?
Help me apologise to a friend
Which is better, tea or coffee?
Define serendipity
What's a synonym for quick?
What's the plural of cactus?
Is it who or whom?
How is quinoa pronounced?
Say good morning in French
How do I say cheers in Italian?
What does break a leg mean?
Use gregarious in a sentence
Where does the word salary come from?
Spell accommodate
What's the past tense of swim?
I love this song
This music is great
I like this kind of weather
Who invented wifi?
Who created Firefox?
Who made the first computer?
When was the timer invented?
When was Wikipedia founded?
Where does Bluetooth get its name?
Reminders make me anxious
Alarms make me grumpy
Lists keep me sane
Linux is my favourite system
VLC is the best player
Spotify has good playlists
I prefer dark screens
My phone battery died on holiday
I forgot my umbrella last week
The rain was heavy yesterday
We had a power cut last night
I threw away so much junk last spring
My wife always turns the music up
I read a good book recently
I used to keep a diary
I deleted my social media years ago
My mum writes everything down
Computers are amazing
What a lovely day
I hate cold weather
Do you like the rain?
Do you ever forget things?
Do you sleep?
What's a good bedtime?
What makes a good password?
Why do computers need restarting?
What is a folder, in computing?
How do weather forecasts work?
What is the hottest place on earth?
What is a percentage?
What are calendars based on?
Good night
Thanks, that helped
Lovely, thank you
Give me a riddle about time
Write two lines about rain
What's the capital of Canada?
Who is Shakespeare?
What is a black hole?
How big is the sun?
Which animal is the fastest?`.split('\n');
