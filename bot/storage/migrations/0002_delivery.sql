-- What an action owes someone and has not yet sent. A row holds no text: its message is drawn
-- from the journal and the campaign when it is sent.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,  -- 0 is the whole table.
    kind TEXT NOT NULL,
    interaction INTEGER REFERENCES journal (interaction) ON DELETE CASCADE,
    stamp INTEGER NOT NULL,  -- The wait that the action opened, or 0.
    nonce INTEGER NOT NULL,
    held INTEGER NOT NULL DEFAULT 0  -- It could not be sent, and waits for an interaction.
);
CREATE INDEX outbox_by_campaign ON outbox (campaign, kind, user);
-- Or deleting a campaign would search the outbox once for each entry of its journal.
CREATE INDEX outbox_by_interaction ON outbox (interaction);

-- Those who have used the bot, and so may be sent DMs.
CREATE TABLE people (
    user INTEGER PRIMARY KEY,
    dm_channel INTEGER
);
INSERT INTO people (user)
SELECT actor FROM journal WHERE actor IS NOT NULL UNION SELECT user FROM profiles;

-- The kinds of alarm are now listed only in the code.
CREATE TABLE new_alarms (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    due INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind)
) WITHOUT ROWID;
INSERT INTO new_alarms SELECT * FROM alarms;
DROP TABLE alarms;
ALTER TABLE new_alarms RENAME TO alarms;
CREATE INDEX alarms_by_due ON alarms (due);

-- Commands are now compared with those that Discord holds.
DELETE FROM meta WHERE key LIKE 'commands:%';
