import { Pause, Play, SkipBack, SkipForward } from 'lucide';
import type { JSX } from 'preact';
import { QUIET_PRESSES } from '../../../../protocol/hud.ts';
import { IconButton } from '../Icon.tsx';
import { press, type CardProps } from './press.ts';
import { Rows } from './Rows.tsx';

export function Music({ card, send }: CardProps<'music'>): JSX.Element {
  const { isPlaying, more } = card;
  const [track, ...others] = card.entries;
  const tell = (command: 'play' | 'pause' | 'next' | 'previous') => (): void => {
    send(press(QUIET_PRESSES[command], 'controlsMedia', { command }));
  };
  return (
    <>
      <div class="player">
        <div class="grow track">
          <p>{track?.name}</p>
          <p class="quiet">{track?.detail}</p>
        </div>
        <div class="card-buttons">
          <IconButton icon={SkipBack} label="Previous track" onPress={tell('previous')} />
          <IconButton
            class="primary"
            icon={isPlaying ? Pause : Play}
            label={isPlaying ? 'Pause' : 'Play'}
            onPress={tell(isPlaying ? 'pause' : 'play')}
          />
          <IconButton icon={SkipForward} label="Next track" onPress={tell('next')} />
        </div>
      </div>
      {others.length > 0 && <Rows card={{ entries: others, more }} />}
    </>
  );
}
