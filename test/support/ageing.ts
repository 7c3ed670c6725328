const DAY_MS = 86_400_000;

/** Makes all that has been recorded so far this many days older. */
export function age(db, days) {
  const ms = days * DAY_MS;
  for (const table of ['messages', 'changes', 'usage'])
    db.exec(`UPDATE ${table} SET at = at - ${ms}`);
  for (const table of ['conversations', 'jobs', 'routine_runs'])
    db.exec(`UPDATE ${table} SET started_at = started_at - ${ms}`);
  db.exec(`UPDATE activity SET at = strftime('%Y-%m-%dT%H:%M:%fZ', at, '-${days} days')`);
}
