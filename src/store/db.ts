import type Database from 'better-sqlite3';

/** An open database. The stores take this, so that they needn't know how it is opened or salvaged. */
export type Db = Database.Database;
