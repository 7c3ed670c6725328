import { expect, test } from 'vitest';
import { dictate, examples } from './dictate.ts';

examples(
  'French has its commands, spaces and numbers',
  `
  Chère Marie, virgule. Nouveau paragraphe.|Merci pour ta lettre point à la ligne => Chère Marie,¶¶Merci pour ta lettre.¶
  Il a dit deux points ouvrez les guillemets bonjour fermez les guillemets point => Il a dit~: «~bonjour~».
  Il pleut, point, virgule, je reste. => Il pleut~; je reste.
  Est-ce que tu peux ?|M'envoyer le fichier. => Est-ce que tu peux m'envoyer le fichier~?
  Je serai là à midi nouveau paragraphe cordialement, à la ligne, Jean. => Je serai là à midi.¶¶Cordialement,¶Jean
  Tu viens point d’interrogation => Tu viens~?
  Ça va? Il dit « oui » ; bien ! => Ça va~? Il dit «~oui~»~; bien~!
  Euh, je vais à la.|Boulangerie avec.|Marie. => Je vais à la boulangerie avec Marie.
  Il pleut.|Je reste.|Efface ça. => Il pleut.
  Ça coûte vingt-cinq euros cinquante, soit dix pour cent. => Ça coûte 25,50~€, soit 10~%.
  Le premier mai deux mille vingt-six à quinze heures trente. => Le 1er mai 2026 à 15~h~30.
  Quatre-vingt-dix-sept sacs de trois virgule cinq kilos. => 97 sacs de 3,5 kilos.
  Zéro six douze trente-quatre cinquante-six soixante-dix-huit. => 06 12 34 56 78.
  marie point dupont arobase exemple point fr => marie.dupont@exemple.fr
  Le point de vue est à mettre au point.
  Nous avons deux points à aborder.
  Il manque une virgule.|Il aime la pêche à la ligne.
  Mille mercis pour un café.`,
  { language: 'fr' },
);

examples(
  'German has its commands, quotes and capitals',
  `
  Liebe Anna, Komma, neuer Absatz.|Vielen Dank Punkt => Liebe Anna,¶¶vielen Dank.
  Er sagte Doppelpunkt Anführungszeichen unten Hallo Anführungszeichen oben Punkt => Er sagte: „Hallo“.
  Ich wollte dich.|Gestern anrufen. => Ich wollte dich gestern anrufen.
  Wir haben Glück.|Die Kinder spielen.
  Mit freundlichen Grüßen, neue Zeile, Hans Weber. => Mit freundlichen Grüßen¶Hans Weber
  Ich gehe in den.|Garten.|Weil es warm ist. => Ich gehe in den Garten, weil es warm ist.
  Wir haben einen.|Neuen Wagen. => Wir haben einen neuen Wagen.
  Ich hoffe Komma.|Sie kommen Fragezeichen => Ich hoffe, Sie kommen?
  Ich weiß das Punkt|Ich lade dich herzlich ein Punkt => Ich weiß das. Ich lade dich herzlich ein.
  Ähm, ich glaube, äh, dass er um acht Uhr kommt. => Ich glaube, dass er um acht Uhr kommt.
  Am dritten März um fünfzehn Uhr dreißig, zweihundertfünfundzwanzig Euro. => Am 3. März um 15:30 Uhr, 225~€.
  Es regnet.|Wir bleiben.|Streich das. => Es regnet.
  Der Punkt ist, dass hier ein Komma fehlt.
  Das ist ein wichtiger Punkt.|Er kommt um Punkt zwölf.
  Ich rufe dich an.|Schönen Abend.`,
  { language: 'de' },
);

examples(
  'Spanish has its commands and opening marks',
  `
  Hola María coma gracias por todo punto y aparte nos vemos punto => Hola María, gracias por todo.¶¶Nos vemos.
  Vienes mañana signo de interrogación qué bien signo de exclamación => ¿Vienes mañana? ¡Qué bien!
  ¿Quieres ir a?|La playa. => ¿Quieres ir a la playa?
  Llegué tarde, punto, y aparte, mañana sigo. => Llegué tarde.¶¶Mañana sigo.
  Hola coma cómo estás signo de interrogación => Hola, ¿cómo estás?
  ¿Vienes mañana? Signo de interrogación. => ¿Vienes mañana?
  Abrir interrogación vienes cerrar interrogación => ¿Vienes?
  Voy a la.|Tienda con.|María. => Voy a la tienda con María.
  Eh, son treinta y cinco euros, el tres de marzo de dos mil veintiséis. => Son 35~€, el 3 de marzo de 2026.
  Llueve.|Vamos.|Borra eso. => Llueve.
  Es un punto importante.|Llegó a las tres en punto.
  Está en coma.|Ganamos por dos puntos.`,
  { language: 'es' },
);

test("a question that began in the field's own text gets no opening mark", () => {
  expect(dictate('Mañana signo de interrogación', { language: 'es' }, 'Vienes')).toBe(' mañana?');
});

examples(
  'another language gets only spaces and the vocabulary',
  `
  Um, ciao virgola comma.|Sono siobhan. => Um, ciao virgola comma. Sono Siobhan.
  你好。|再见。 => 你好。再见。`,
  { language: 'it', vocabulary: ['Siobhan'] },
);
