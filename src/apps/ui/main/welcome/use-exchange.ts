import { useState } from 'preact/hooks';
import { useMessages } from '../window-api.ts';

export interface Exchange {
  turn?: string;
  heard?: string;
  reply: string;
}

/** Follows the latest request and its reply. The function that it gives shows words that belong to no request. */
export function useExchange(): [Exchange, (reply: string) => void] {
  const [exchange, setExchange] = useState<Exchange>({ reply: '' });
  useMessages((message) => {
    if (!('turn' in message)) return;
    setExchange((shown) => {
      if (message.type === 'heard') return { turn: message.turn, heard: message.text, reply: '' };
      if (message.turn !== shown.turn) return shown;
      if (message.type === 'reply_delta') return { ...shown, reply: shown.reply + message.text };
      if (message.type === 'problem') return { ...shown, reply: message.message };
      if (message.type === 'turn_finished')
        return { ...shown, reply: message.reply || 'All right.' };
      return shown;
    });
  });
  const say = (reply: string): void => {
    setExchange({ reply });
  };
  return [{ ...exchange, reply: exchange.reply.trim() }, say];
}
