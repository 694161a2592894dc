-- A store as version 1 writes it. Every later version must still open this: never edit it.
CREATE TABLE series (id INTEGER PRIMARY KEY, key TEXT NOT NULL, window_s REAL NOT NULL,
	UNIQUE (key, window_s));
CREATE TABLE cells (series INTEGER NOT NULL, start_s REAL NOT NULL, end_s REAL, min REAL, max REAL,
	mean REAL, last REAL, count INTEGER, flags INTEGER, PRIMARY KEY (start_s, series)) WITHOUT ROWID;
CREATE TABLE last_values (key TEXT PRIMARY KEY, saved_s REAL, json TEXT NOT NULL);
INSERT INTO series VALUES (1, 'temp', 3600.0);
INSERT INTO cells VALUES (1, 1700000000.0, 1700000004.0, 20.0, 90.0, 44.0, 22.0, 3, 0);
INSERT INTO cells VALUES (1, 1700000020.0, 1700000025.0, 23.0, 23.0, 23.0, 23.0, 1, 1);
INSERT INTO cells VALUES (1, 1700000040.0, 1700000041.0, 24.0, 24.0, 24.0, 24.0, 1, 0);
INSERT INTO last_values VALUES ('6e57c4a2e4ccd0bf', 1700000041.0, '{"":[{"t":24.0},19675.0]}');
PRAGMA user_version = 1;
