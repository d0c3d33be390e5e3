// Every node of kbuild's has a unique key. Nodes without the label are not affected.
CREATE CONSTRAINT kbuild_key IF NOT EXISTS FOR (node:Kbuild) REQUIRE node.key IS UNIQUE
