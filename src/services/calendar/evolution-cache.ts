// Reads the copy that Evolution keeps of a calendar on a server.
import Database from 'better-sqlite3';
import { MAX_BYTES } from './types.ts';

/** Evolution marks an event with this state when the user has deleted it while offline. */
const DELETED = 3;

/** Gives the events and their zones as one calendar. */
export function cachedCalendar(path: string): string {
  const db = new Database(path, { readonly: true, fileMustExist: true });
  try {
    const column = (sql: string): string[] => db.prepare<[], string>(sql).pluck().all();
    const events = `FROM ECacheObjects WHERE ECacheState IS NOT ${DELETED}`;
    if (Number(column(`SELECT total(length(ECacheOBJ)) ${events}`)[0]) > MAX_BYTES * 5)
      throw new Error("Evolution's copy of it is over 100 MB.");
    const hasZones = column(`SELECT name FROM sqlite_schema WHERE name = 'timezones'`).length > 0;
    const parts = [
      ...(hasZones ? column('SELECT zone FROM timezones') : []),
      ...column(`SELECT ECacheOBJ ${events}`),
    ];
    return ['BEGIN:VCALENDAR', ...parts, 'END:VCALENDAR'].join('\r\n');
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    throw new Error(`Evolution's copy of it is busy or damaged (${error.message}).`, {
      cause: error,
    });
  } finally {
    db.close();
  }
}
