-- Where each request is shown, so that its message can be redrawn. Undo leaves these alone.
CREATE TABLE request_messages (
    message INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    request INTEGER NOT NULL,
    channel INTEGER NOT NULL
);
CREATE INDEX request_messages_by_campaign ON request_messages (campaign);
