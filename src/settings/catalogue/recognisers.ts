import { file, fileToConvert, type CatalogueEntry, type Fingerprint } from './entry.ts';

function whisper(
  size: string,
  revision: string,
  files: Record<'weights' | 'config' | 'generation', Fingerprint>,
): CatalogueEntry {
  const english = size.endsWith('.en');
  return {
    id: `whisper-${size}`,
    title: `Whisper ${size.replace('.en', ', English only')}`,
    kind: 'recogniser',
    conversion: 'whisper',
    quick: size !== 'small',
    languages: english ? ['en'] : undefined,
    licence: 'Apache-2.0',
    repository: `openai/whisper-${size}`,
    revision,
    files: [
      file('config.json', files.config),
      file('generation_config.json', files.generation),
      file(
        'tokenizer.json',
        english
          ? [2_405_679, '5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0']
          : [2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'],
      ),
      fileToConvert('model.safetensors', files.weights),
    ],
  };
}

/** This is enough where the quick recogniser has only the wake word to find, in English. */
export const NAME_SPOTTER = 'whisper-tiny.en';

export const RECOGNISERS: readonly CatalogueEntry[] = [
  {
    id: 'parakeet-tdt-0.6b-v3',
    title: 'Parakeet',
    kind: 'recogniser',
    conversion: 'parakeet',
    languages: 'bg cs da de el en es et fi fr hr hu it lt lv mt nl pl pt ro ru sk sl sv uk'.split(
      ' ',
    ),
    gigabytes: 5,
    licence: 'CC-BY-4.0',
    repository: 'nvidia/parakeet-tdt-0.6b-v3',
    revision: '541d1f99c6b0c3cd0b11a95167540bb8edefd82b',
    files: [
      file('config.json', [
        1_153,
        'e747b85e1bdfd300c8b8ac63bac8dd5221f8fe9bc275b48d06c735fcd6971b6e',
      ]),
      file('tokenizer.json', [
        1_159_960,
        'bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91',
      ]),
      fileToConvert('model.safetensors', [
        2_508_311_120,
        '3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11',
      ]),
    ],
  },
  whisper('small', '973afd24965f72e36ca33b3055d56a652f456b4d', {
    weights: [966_995_080, '1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b'],
    config: [1_967, 'e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4'],
    generation: [3_868, '71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53'],
  }),
  whisper('base.en', '911407f4214e0e1d82085af863093ec0b66f9cd6', {
    weights: [290_401_888, 'd4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5'],
    config: [1_937, '160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76'],
    generation: [1_531, 'c5750f05d94777579e00ce26ef65e5d87c108439f90e3ac519df2587b9d5d41f'],
  }),
  whisper('base', 'e37978b90ca9030d5170a5c07aadb050351a65bb', {
    weights: [290_403_936, '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b'],
    config: [1_983, 'a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1'],
    generation: [3_807, '444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4'],
  }),
  whisper('tiny.en', '87c7102498dcde7456f24cfd30239ca606ed9063', {
    weights: [151_060_136, 'db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad'],
    config: [1_937, 'b5366317df280f79e6cc366f259f379674f81a8721d458acf2e00680ccb10b1d'],
    generation: [1_621, '38744c19d5cede6ff4dab5079c6d6ddc02ca726960bbef208fb602ad5a030eab'],
  }),
  whisper('tiny', '169d4a4341b33bc18d8881c4b69c2e104e1cc0af', {
    weights: [151_061_672, '7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395'],
    config: [1_983, 'ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98'],
    generation: [3_747, 'a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512'],
  }),
];
