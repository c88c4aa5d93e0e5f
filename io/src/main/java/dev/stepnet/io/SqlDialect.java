package dev.stepnet.io;

/** The database engine that a SQL export is written for. The export's header says which column types it reads. */
public enum SqlDialect {
    /**
     * What SQLite, PostgreSQL, DuckDB and H2 share. It does not run in MySQL, and may put a 4-byte float on the wrong
     * side of a threshold.
     */
    STANDARD,
    SQLITE,
    POSTGRESQL,
    DUCKDB,
    /** MySQL and MariaDB. */
    MYSQL
}
