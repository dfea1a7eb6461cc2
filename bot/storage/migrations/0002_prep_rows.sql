-- Format 1 kept a campaign's saved foes and encounters in one row, `prep`. Each now has its own.

-- Every version of that row: the present one as entry 0, and those in undo's snapshots.
CREATE TEMP TABLE old_prep AS
SELECT campaign, 0 AS entry, json AS prep FROM state WHERE key = 'prep'
UNION ALL
SELECT campaign, entry, json_extract(rows, '$.prep') FROM undo
WHERE json_type(rows, '$.prep') IS NOT NULL;

CREATE TEMP TABLE new_prep (campaign INTEGER, entry INTEGER, key TEXT, json TEXT,
                            UNIQUE (campaign, entry, key));

INSERT INTO new_prep
SELECT campaign, entry, 'prep.foe:' || json_extract(foe.value, '$.name'), foe.value
FROM old_prep, json_each(prep, '$.bestiary') AS foe;

-- A squad whose sheet is still the saved foe's had no numbers of its own, so it follows that foe.
INSERT INTO new_prep
SELECT campaign, entry, 'prep.encounter:' || encounter.key, (
    SELECT json_group_array(json(CASE
        WHEN json_extract(squad.value, '$.sheet') = (
            SELECT saved.json FROM new_prep AS saved
            WHERE saved.campaign = old_prep.campaign AND saved.entry = old_prep.entry
            AND saved.key = 'prep.foe:' || json_extract(squad.value, '$.sheet.name'))
        THEN json_set(squad.value, '$.linked', json('true'))
        ELSE squad.value END))
    FROM json_each(encounter.value) AS squad)
FROM old_prep, json_each(prep, '$.encounters') AS encounter
WHERE json_array_length(encounter.value) > 0;

DELETE FROM state WHERE key = 'prep';
INSERT INTO state SELECT campaign, key, json FROM new_prep WHERE entry = 0;

-- A snapshot gives null for each foe or encounter that did not exist in its version.
UPDATE undo SET rows = (
    SELECT json_group_object(key, json) FROM (
        SELECT other.key, other.value AS json FROM json_each(undo.rows) AS other
        WHERE other.key != 'prep'
        UNION ALL
        SELECT ever.key, (
            SELECT json FROM new_prep
            WHERE campaign = undo.campaign AND entry = undo.entry AND key = ever.key)
        FROM (SELECT DISTINCT key FROM new_prep WHERE campaign = undo.campaign) AS ever))
WHERE json_type(rows, '$.prep') IS NOT NULL;

DROP TABLE old_prep;
DROP TABLE new_prep;
