-- Each snapshot's bytes are in the index, so that they can be added up without reading any.
ALTER TABLE undo ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE undo SET size = length(CAST(rows AS BLOB));
DROP INDEX undo_by_campaign;
CREATE INDEX undo_by_campaign ON undo (campaign, entry, size);

ALTER TABLE redo ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE redo SET size = length(CAST(rows AS BLOB));
DROP INDEX redo_by_campaign;
CREATE INDEX redo_by_campaign ON redo (campaign, entry, size);
