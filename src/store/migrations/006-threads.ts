// Claude refuses a history that was changed after it answered, so such a conversation goes on from a summary.
// Nothing tells whether one that has already ended was changed, so it counts as if it was.
export default `
  ALTER TABLE conversations ADD COLUMN title TEXT;
  CREATE INDEX named_conversations ON conversations (id, title) WHERE title IS NOT NULL;

  ALTER TABLE conversations ADD COLUMN was_edited INTEGER NOT NULL DEFAULT 1;
  UPDATE conversations SET was_edited = 0 WHERE id = (SELECT value FROM facts WHERE name = 'conversation');
  CREATE TRIGGER message_changed AFTER UPDATE ON messages BEGIN
    UPDATE conversations SET was_edited = 1 WHERE id = old.conversation AND first_message <= old.seq AND NOT was_edited;
  END;
  CREATE TRIGGER message_deleted AFTER DELETE ON messages BEGIN
    UPDATE conversations SET was_edited = 1 WHERE id = old.conversation AND first_message <= old.seq AND NOT was_edited;
  END;

  CREATE TABLE turn_records (
    message INTEGER PRIMARY KEY REFERENCES messages (seq) ON DELETE CASCADE,
    record TEXT NOT NULL
  ) STRICT;
`;
