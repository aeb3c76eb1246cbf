-- From format 2 to 3.

ALTER TABLE history ADD COLUMN submitted TEXT NOT NULL DEFAULT '';

-- The sources that a grade was for, the time of handing in on the LMS's sheet, and each member's
-- own points as a JSON object.
ALTER TABLE exported ADD COLUMN digest TEXT NOT NULL DEFAULT '';
ALTER TABLE exported ADD COLUMN submitted TEXT NOT NULL DEFAULT '';
ALTER TABLE exported ADD COLUMN members TEXT NOT NULL DEFAULT '{}';
-- 1 for a fall that went out although nobody had accepted it.
ALTER TABLE exported ADD COLUMN is_open_fall INTEGER NOT NULL DEFAULT 0;

-- The doubts that a person has accepted at an export. The course's data.
CREATE TABLE accepted (
    id    TEXT NOT NULL,
    doubt TEXT NOT NULL,
    PRIMARY KEY (id, doubt)
);
