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
What happens when a computer sleeps`.split('\n');
