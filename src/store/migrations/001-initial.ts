export default `
  CREATE TABLE conversations (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    started_at INTEGER NOT NULL,
    system TEXT NOT NULL,
    tools TEXT NOT NULL,
    first_message INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE messages (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    turn TEXT NOT NULL,
    at INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX messages_by_conversation ON messages (conversation, seq);
  CREATE INDEX messages_by_turn ON messages (turn);

  CREATE TABLE usage (
    turn TEXT NOT NULL,
    at INTEGER NOT NULL,
    model TEXT NOT NULL,
    input INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    output INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX usage_by_time ON usage (at);

  CREATE TABLE changes (
    seq INTEGER PRIMARY KEY,
    turn TEXT NOT NULL,
    at INTEGER NOT NULL,
    change TEXT NOT NULL,
    settled INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX changes_by_turn ON changes (turn);

  CREATE TABLE activity (
    seq INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    turn TEXT NOT NULL,
    call TEXT NOT NULL,
    source TEXT NOT NULL,
    caller TEXT NOT NULL,
    tool TEXT NOT NULL,
    summary TEXT NOT NULL,
    decision TEXT NOT NULL,
    reason TEXT,
    status TEXT NOT NULL
  ) STRICT;
  CREATE INDEX activity_by_turn ON activity (turn);

  CREATE TABLE approvals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    summary TEXT NOT NULL,
    at INTEGER NOT NULL,
    until INTEGER,
    UNIQUE (kind, subject)
  ) STRICT;

  CREATE TABLE timers (
    id TEXT PRIMARY KEY,
    entry TEXT NOT NULL
  ) STRICT;

  CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT;
`;
