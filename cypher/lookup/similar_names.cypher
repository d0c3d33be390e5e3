// Names that may be what was meant: they start like a key, and are about as long or hold it whole.
MATCH (noun:Kbuild)
WHERE noun.key STARTS WITH left($key, 1) AND (abs(size(noun.name) - size($key)) <= 2 OR noun.key STARTS WITH $key)
RETURN collect(noun.name) AS names
