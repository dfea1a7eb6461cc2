-- A campaign's id is its channel's. Discord's message ids live here, apart from the game state,
-- so that undo leaves them alone.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    system TEXT NOT NULL,
    warned INTEGER NOT NULL DEFAULT 0  -- Missing permissions that a GM has been told of.
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);

CREATE TABLE trackers (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    fight INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
);

CREATE TABLE state (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    UNIQUE (campaign, key)
);

CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    interaction INTEGER NOT NULL UNIQUE,
    actor INTEGER,
    at INTEGER NOT NULL,
    record TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    revealed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX journal_by_campaign ON journal (campaign);

-- The rows as they were before each of a campaign's newest actions.
CREATE TABLE undo (
    entry INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    rows TEXT NOT NULL
);
CREATE INDEX undo_by_campaign ON undo (campaign, entry);

-- Where each person has left a trace, for finding their fights and for erasure.
CREATE TABLE members (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (campaign, user)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user);

CREATE TABLE profiles (
    user INTEGER PRIMARY KEY,
    json TEXT NOT NULL
);

CREATE TABLE alarms (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('reminder', 'deadline', 'erasure')),
    due INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind)
) WITHOUT ROWID;
CREATE INDEX alarms_by_due ON alarms (due);

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
