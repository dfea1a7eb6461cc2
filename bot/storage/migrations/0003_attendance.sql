-- Those who have played in a campaign, and so may be sent its DMs. Being named in it, as by an
-- imported file, is not enough.
CREATE TABLE attendance (
    campaign INTEGER NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (campaign, user),
    FOREIGN KEY (campaign, user) REFERENCES members ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO attendance
SELECT campaign, user FROM members INTERSECT SELECT campaign, actor FROM journal;
