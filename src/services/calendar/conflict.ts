export const CHANGED_ELSEWHERE =
  'The event was changed elsewhere just now, so I left it alone. Look at it again before you change it.';
