// Look-up by name, on a server that may hold :Noun nodes of its own.
CREATE INDEX kbuild_name IF NOT EXISTS FOR (node:Kbuild) ON (node.name)
