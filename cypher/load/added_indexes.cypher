// A user's own indexes. In Community, every constraint has one.
SHOW INDEXES YIELD name, type
WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'kbuild_'
