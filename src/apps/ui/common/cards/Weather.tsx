import {
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudLightning,
  CloudRain,
  CloudSnow,
  CloudSun,
  Sun,
  type IconNode,
} from 'lucide';
import type { JSX } from 'preact';
import type { Sky } from '../../../../protocol/cards.ts';
import { Icon } from '../Icon.tsx';
import { press, type CardProps } from './press.ts';

const PICTURES: Record<Sky, IconNode> = {
  clear: Sun,
  fair: CloudSun,
  cloudy: Cloud,
  fog: CloudFog,
  drizzle: CloudDrizzle,
  rain: CloudRain,
  snow: CloudSnow,
  storm: CloudLightning,
};
const PERIODS = ['Tomorrow', 'This weekend', 'Next week'];
/** A smaller chance of rain, in percent, isn't worth the room. */
const WORTH_TELLING = 20;

const degrees = (value: number | undefined): string => (value === undefined ? '–' : `${value}°`);

export function Weather({ card, send }: CardProps<'weather'>): JSX.Element {
  const { place, now, days, unit, source } = card;
  const ask = (when: string): void => {
    send(press(`What is the weather there ${when}?`, 'forecasts', { place, when }));
  };
  return (
    <>
      <div class="weather-now">
        <span class={`sky ${now.sky}`}>
          <Icon of={PICTURES[now.sky]} />
        </span>
        <span class="degrees">
          {now.degrees} °{unit}
        </span>
        <div>
          <p class="sky-words">{now.words}</p>
          <p class="quiet">Wind {now.wind}</p>
        </div>
      </div>
      <ul class="weather-days">
        {days.map(({ name, sky, words, low, high, rainChance = 0, isAsked }) => (
          <li class={isAsked ? 'asked' : undefined}>
            <span class="quiet">{name}</span>
            <span class={`sky ${sky}`} role="img" aria-label={words} title={words}>
              <Icon of={PICTURES[sky]} />
            </span>
            <span>
              {degrees(high)} <span class="quiet">{degrees(low)}</span>
            </span>
            {rainChance >= WORTH_TELLING && (
              <span class="rain-chance">
                {rainChance}%<span class="for-readers"> chance of rain</span>
              </span>
            )}
          </li>
        ))}
      </ul>
      <div class="card-actions">
        {PERIODS.map((period) => (
          <button class="small" onClick={ask.bind(null, period.toLowerCase())}>
            {period}
          </button>
        ))}
        <span class="quiet credit">{source}</span>
      </div>
    </>
  );
}
