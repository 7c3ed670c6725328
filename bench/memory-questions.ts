// Facts, and a question that asks for each in other words. They are model-written.
export const QUESTIONS = `
My dentist is Dr Okafor on Mill Lane. | Who looks after my teeth?
I am allergic to penicillin. | Which antibiotic can't I take?
The spare key is under the blue flowerpot. | How do I get in if I'm locked out?
Our wedding anniversary is on the ninth of May. | When did we get married?
The bins are collected on Monday mornings. | What day does the rubbish go out?
My passport expires in June 2029. | How long is my passport still valid?
The wifi password is on the back of the router. | How can guests get on the internet?
I drive a green Skoda Octavia. | What kind of car do I have?
My daughter Ines is learning the cello. | Which instrument does my kid play?
I stopped eating meat in 2021. | Since when have I been vegetarian?
The boiler was last serviced in October. | When was the heating checked?
My shoe size is 43. | How big should my new boots be?
Grandma's birthday is on 2 February. | When was my grandmother born?
I take 50 micrograms of levothyroxine each morning. | What is the dose of my thyroid medication?
The landlord is called Mr Brandt. | Who do I rent the flat from?
I prefer an aisle seat on flights. | Where do I like to sit on a plane?
Our dog Pixel is afraid of fireworks. | What scares the puppy?
The mortgage rate is fixed until 2030. | When does the interest on my home loan change?
I lent my drill to the neighbour at number 12. | Who borrowed my power tool?
My blood type is O negative. | What blood group am I?
The best pizza in town is at Da Marco. | Which Italian restaurant do I like?
I want to run a half marathon in spring. | What is my fitness goal?
My manager is Priya Nair. | Who is my boss?
The stopcock is behind the washing machine. | Where do I turn off the water?
I get seasick on ferries. | Do boats make me ill?
My brother Tomas lives in Lisbon. | Which of my siblings is in Portugal?
The winter tyres are stored at the garage on King Street. | Where are my snow tires kept?
I am reading Middlemarch at the moment. | What book am I in the middle of?
My salary is paid on the 25th of each month. | When is payday?
The cat needs her vaccination in March. | When are the kitten's shots due?
I take my coffee black with no sugar. | How do I like my espresso?
My glasses prescription is minus 2.5 in both eyes. | How bad is my eyesight?
The home insurance is with Northgate Mutual. | Which company covers the house if it burns down?
I studied geology at Leeds. | What was my university degree?
Mum loves yellow tulips. | What flowers should I get my mother?
The gym closes at eight on Sundays. | How late can I work out at the weekend?
My bicycle lock combination is 4821. | What is the code for my bike?
I am saving up for a trip to Japan. | Which holiday am I putting money aside for?
The babysitter charges twelve euros an hour. | How much does childcare cost us?
I can't stand coriander. | Which herb do I hate?
My accountant needs the receipts by 15 January. | What is the deadline for my tax paperwork?
The tomato seedlings go outside after the last frost. | When should I plant out the tomatoes?
I broke my left wrist skiing in 2018. | Have I ever had a fracture?
Our choir rehearses on Thursday evenings. | When is singing practice?
The laptop warranty runs out next August. | Is my computer still under guarantee?
I support Athletic Bilbao. | What is my favourite football team?
The living room walls are painted Sage Mist. | What colour did we use in the lounge?
My son's teacher is Mrs Adeyemi. | Who teaches my boy at school?
I usually go to bed at half past ten. | What time do I fall asleep?
The Christmas decorations are in the loft. | Where did we put the holiday ornaments?
`
  .trim()
  .split('\n')
  .map((line) => {
    const [fact = '', question = ''] = line.split(' | ');
    return { fact, question };
  });
