import { expect, test } from 'vitest';
import { calculate } from '../../skills/calculate/calculator.ts';
import { call } from '../support/claude-server.ts';
import { routerSureOf } from '../support/intents.ts';
import { startJarvis } from '../support/jarvis.ts';

const answerTo = (text) => calculate(text).answer;

test.each([
  ["what's 15 percent of 80", '15 percent of 80 is 12'],
  ['square root of two hundred', 'The square root of 200 is about 14.1421'],
  ['how many teaspoons in a quarter cup', 'A quarter of a US cup is 12 US teaspoons'],
  ['twelve times 7 minus three', '12 times 7 minus 3 is 81'],
  ['Jarvis, please add 14 and 39.', '14 plus 39 is 53'],
  ['convert 5 feet 3 inches to centimetres', '5 feet plus 3 inches is 160.02 centimetres'],
  ['a 20% tip on 45 dollars', '20 percent of 45 dollars is 9 dollars'],
  ['how many pints in an imperial gallon', '1 imperial gallon is 8 imperial pints'],
  ['how many ounces in a cup', '1 US cup is 8 US fluid ounces'],
  ['minus forty celsius in fahrenheit', 'Minus 40 degrees Celsius is minus 40 degrees Fahrenheit'],
  ['182.8 cm in feet and inches', '182.8 centimetres is about 6 feet 0 inches'],
  ['the solution to this problem 44 times 5', '44 times 5 is 220'],
  ["6 times 3 what's the answer", '6 times 3 is 18'],
  ['feets to inchs', '1 foot is 12 inches'],
  ['how many inches does it take to make a foot', '1 foot is 12 inches'],
  ['subtract 3 from 10', '10 minus 3 is 7'],
  ['what percent of 80 is 12', '12 divided by 80 is 15 percent'],
  ['the difference between 3 and 10', 'The difference between 3 and 10 is 7'],
  ['two million three hundred thousand and five plus one', '2,300,005 plus 1 is 2,300,006'],
  ['(2 + 3) * 4', 'The result of 2 plus 3, times 4 is 20'],
])('"%s" is worked out and repeated in words', async (request, reply) => {
  const { name, input } = await routerSureOf('calculate').route(request);
  const { sum, answer } = calculate(input.expression);
  expect([name, `${sum} is ${answer}`]).toEqual(['calculate', reply]);
});

test.each([
  'convert 20 dollars to euros',
  'what is 5 pounds in dollars',
  'how many calories in 2 eggs',
  'how many grams in a cup',
  'how many grams of sugar in a pound of apples',
  'tom has 5 apples and eats 2 how many are left',
  'what is 5 plus',
  'what is 42',
  'what is 9/11',
  'what is 1,5 plus 2',
  'what is 5 into 20',
  'add 2 hundred and 5',
  'twice 20 degrees celsius',
])('"%s" is left to the model', async (request) => {
  expect(await routerSureOf('calculate').route(request)).toBe('model');
});

test.each([
  ['0.1 + 0.2', '0.3'],
  ['1 / 3 * 3 - 1', '0'],
  ['9007199254740993 + 2', '9,007,199,254,740,995'],
  ['-2^2', 'minus 4'],
  ['(-2)^2', '4'],
  ['minus 3 squared', '9'],
  ['what is -2 to the fourth', '16'],
  ['2 times minus 3 squared', '18'],
  ['10 minus 3 squared', '1'],
  ['what is 10 divided by 1/2', '20'],
  ['3 divided by 1 1/2', '2'],
  ['1/2 squared', '0.25'],
  ['square root of 1/4', '0.5'],
  ['10/1/2', '5'],
  ['2^3^2', '512'],
  ['2^-1', '0.5'],
  ['10 - 3 - 2', '5'],
  ['-7 mod 3', '2'],
  ['80 + 15%', '92'],
  ['1/2 of 10', '5'],
  ['sqrt(2.25)', '1.5'],
  ['cbrt(-27)', 'minus 3'],
  ['log10(1000)', '3'],
  ['2 / 3', 'about 0.6667'],
  ['2^100', 'about 1.2677 times 10 to the power of 30'],
  ['(1 + 0.05/12)^360 * 1000', 'about 4,467.7443'],
  ['1.05^140 * 1.05^100', 'about 121,739.5737'],
  ['100 Mb to MB', '12.5 megabytes'],
  ['1 GiB to bytes', '1,073,741,824 bytes'],
  ['5 in to cm', '12.7 centimetres'],
  ['36 km/h to m/s', '10 metres per second'],
  ['0 celsius to kelvin', '273.15 kelvin'],
])('%s is %s', (expression, answer) => {
  expect(answerTo(expression)).toBe(answer);
});

test.each([
  ['how many ml in a pint', '1 imperial pint is about 568 millilitres.'],
  ['2 gallons in litres', '2 imperial gallons is about 9.09 litres.'],
  ['how many pints in a US gallon', '1 US gallon is 8 US pints.'],
])('in Britain, "%s" gets "%s"', async (request, reply) => {
  const { direct } = await startJarvis({ env: { LANG: 'en_GB.UTF-8' } });
  const { name, input } = await routerSureOf('calculate').route(request);
  expect(await direct(name, input)).toBe(reply);
});

test('a conversion is rounded for speech, and not on the card', () => {
  expect(calculate('5 miles to km')).toMatchObject({
    answer: 'about 8.05 kilometres',
    shown: '8.04672 kilometres',
  });
});

test('a division by zero is explained with no model', async () => {
  const { ask } = await startJarvis();
  expect((await ask('What is 1 divided by 0?')).reply).toBe("You can't divide by zero.");
});

test.each([
  '9^9^9^9',
  '(1 + 1e-250)^1e250',
  '0.5^1e9',
  '1000000!',
  '1e999999999 + 1',
  '1e-999999999999999999 * 2',
  '2^(1e200 + 0.5)',
  '99! * 99!',
])('%s is refused for its size', (expression) => {
  expect(() => answerTo(expression)).toThrow('more than 300 digits');
});

test.each([
  'f(x) = x',
  'x = 2',
  'pi.constructor',
  'import("fs")',
  'constructor(1)',
  '[1, 2]',
  '1; 2',
  '1 ~ 2',
  'true + 1',
  '()',
  '',
])('"%s" is no sum', (expression) => {
  expect(() => answerTo(expression)).toThrow('but not that');
});

test('the tool replies with a card, gives the model more digits, and explains a sum with no answer', async () => {
  const { direct, calls, cards } = await startJarvis();
  expect(await direct('calculate', { expression: '2 / 3' })).toBe(
    '2 divided by 3 is about 0.6667.',
  );
  expect(cards()).toEqual([{ kind: 'text', title: '2 divided by 3', text: 'about 0.6667' }]);
  const expressions = ['2 / 3', '1 / 0', 'sqrt(-4)', '1+'.repeat(200)];
  expect(
    await calls(...expressions.map((expression) => call('calculate', { expression }))),
  ).toEqual([
    { status: 'ok', text: expect.stringContaining('0.66666666666666666667') },
    { status: 'error', text: expect.stringContaining("You can't divide by zero.") },
    { status: 'error', text: expect.stringContaining('no answer among the real numbers') },
    { status: 'error', text: expect.stringContaining('300') },
  ]);
});

test('a sum that is only announced is asked for', async () => {
  const { route } = routerSureOf('calculate');
  expect(await route('help me with a sum')).toBe('What shall I work out?');
  expect(answerTo((await route('twelve times four')).input.expression)).toBe('48');
});
