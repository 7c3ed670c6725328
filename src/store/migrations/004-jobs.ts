export default `
  CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn TEXT NOT NULL,
    kind TEXT NOT NULL,
    task TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    spoken INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'running',
    text TEXT NOT NULL DEFAULT '',
    untrusted INTEGER NOT NULL,
    private INTEGER NOT NULL DEFAULT 0,
    announced INTEGER NOT NULL DEFAULT 0,
    in_conversation INTEGER NOT NULL DEFAULT 0
  ) STRICT;
`;
