const ENGLISH = 'Hello. This is how I sound.';

/** There is one for each language that has a voice of its own. */
const SENTENCES = new Map(
  Object.entries({
    cs: 'Dobrý den. Takhle zní můj hlas.',
    da: 'Hej. Sådan lyder min stemme.',
    de: 'Hallo. So klingt meine Stimme.',
    es: 'Hola. Así suena mi voz.',
    fi: 'Hei. Tältä ääneni kuulostaa.',
    fr: 'Bonjour. Voici le son de ma voix.',
    it: 'Ciao. Questa è la mia voce.',
    nl: 'Hallo. Zo klinkt mijn stem.',
    pl: 'Dzień dobry. Tak brzmi mój głos.',
    pt: 'Olá. Esta é a minha voz.',
    ru: 'Здравствуйте. Так звучит мой голос.',
    sv: 'Hej. Så här låter min röst.',
  }),
);

/** Gives the sentence that shows off a voice, in the user's language if there is one. */
export function sampleSentence(language: string): { text: string; language: string } {
  const text = SENTENCES.get(language);
  return text ? { text, language } : { text: ENGLISH, language: 'en' };
}
