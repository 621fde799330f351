-- Version 1. A later version must open this one: tests/tipjar/fixtures holds a database of each.
CREATE TABLE installation (secret BLOB NOT NULL);

CREATE TABLE items (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    page TEXT NOT NULL,
    base TEXT NOT NULL,
    codes TEXT NOT NULL,
    total INTEGER NOT NULL DEFAULT 0,
    tips INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE tips (
    item TEXT NOT NULL REFERENCES items,
    amount INTEGER NOT NULL,
    time INTEGER NOT NULL  -- seconds since 1970
);

CREATE TABLE days (
    item TEXT NOT NULL REFERENCES items,
    day INTEGER NOT NULL,  -- days since 1970, in UTC
    total INTEGER NOT NULL,
    PRIMARY KEY (item, day)
) WITHOUT ROWID;

-- The sums move with each tip, in its transaction, so no page ever has to add up the tips.
CREATE TRIGGER count_tip AFTER INSERT ON tips BEGIN
    UPDATE items SET total = total + new.amount, tips = tips + 1 WHERE key = new.item;
    INSERT INTO days VALUES (new.item, new.time / 86400, new.amount)
        ON CONFLICT (item, day) DO UPDATE SET total = total + new.amount;
END;
