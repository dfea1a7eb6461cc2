-- Whose each deleted hero was. The log says only who played one, who may have been a borrower.
CREATE TABLE former_heroes (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    creature INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    PRIMARY KEY (campaign, creature)
) WITHOUT ROWID;

-- A hero leaves by a deletion, an undo or an import, and each comes through here.
CREATE TRIGGER note_former_hero AFTER DELETE ON state
WHEN old.key GLOB 'creature:*' AND json_extract(old.json, '$.owner')
BEGIN
    INSERT OR REPLACE INTO former_heroes
    SELECT id, json_extract(old.json, '$.id'), json_extract(old.json, '$.owner')
    FROM campaigns WHERE id = old.campaign;
END;

-- Those whose erasure has begun and is not yet finished.
CREATE TABLE erasures (user INTEGER PRIMARY KEY);
