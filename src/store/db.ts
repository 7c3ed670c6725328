import type Database from 'better-sqlite3';

/** The stores take an open database, so that they needn't know how it is opened or salvaged. */
export type Db = Database.Database;
