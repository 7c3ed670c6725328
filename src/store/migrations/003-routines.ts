export default `
  ALTER TABLE usage ADD COLUMN routine TEXT;
  CREATE INDEX usage_by_turn ON usage (turn);

  CREATE TABLE routine_marks (
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    timing TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (folder, name)
  ) STRICT;

  CREATE TABLE routine_runs (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folder TEXT NOT NULL,
    profile TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    reply TEXT NOT NULL,
    tokens INTEGER NOT NULL
  ) STRICT;
`;
