-- The rows as they were after each action that has been undone, until a new action is taken.
CREATE TABLE redo (
    entry INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    rows TEXT NOT NULL
);
CREATE INDEX redo_by_campaign ON redo (campaign, entry);
